package room

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/net/link"
	"shoal/net/link/linktest"
)

// A hand moves a pointer as people do: in smooth strokes, long and short, with rests between.
type hand struct {
	rand           *rand.Rand
	from, to       pond.Vec
	age, span, end float64
}

func (h *hand) next() pond.Steering {
	if h.age += pond.Tick(1).Seconds(); h.age >= h.end {
		anywhere := pond.Vec{X: pond.Width * h.rand.Float64(), Y: pond.Height * h.rand.Float64()}
		h.from, h.to = h.to, h.to.Lerp(anywhere, h.rand.Float64())
		h.age, h.span = 0, 0.15+0.1*math.Log2(1+h.from.Dist(h.to)/20)
		h.end = h.span + 0.5*h.rand.ExpFloat64()
	}
	u := min(1, h.age/h.span)
	return pond.Steering{Kind: pond.Toward, To: h.from.Lerp(h.to, u*u*u*(10-15*u+6*u*u))}
}

// classic is the baseline: a copy that steers for the reported pointer, and at
// each report is pulled a tenth of the way to its place and half way to its velocity.
type classic struct {
	pond.Fish
	newest  pond.Tick
	reports []classicReport
}

type classicReport struct {
	due  time.Time
	tick pond.Tick
	fish pond.Fish
}

func (c *classic) step(p *party, owner *guest, line linktest.Conditions) {
	if owner.now.tick%(pond.Second/10) == 0 && p.rand.Float64() >= line.Loss {
		way := line.Delay + time.Duration((2*p.rand.Float64()-1)*float64(line.Jitter))
		c.reports = append(c.reports, classicReport{p.now.Add(way), owner.now.tick, owner.me.fish})
	}
	c.Step()
	c.reports = slices.DeleteFunc(c.reports, func(r classicReport) bool {
		if !r.due.After(p.now) && r.tick > c.newest {
			velocity := c.Velocity().Lerp(r.fish.Velocity(), 0.5)
			c.Place = c.Place.Add(r.fish.Unwrapped().Sub(c.Unwrapped()).Scale(0.1))
			c.Heading, c.Speed, c.Girth, c.Length = velocity.Angle(), velocity.Len(), r.fish.Girth, r.fish.Length
			c.Target, c.Seeking, c.Numb, c.newest = r.fish.Target, r.fish.Seeking, r.fish.Numb, r.tick
		}
		return !r.due.After(p.now)
	})
}

// shadow steers one fish for a while, and returns how far from it the replayed
// and the classic copies were in each frame, sorted, and the replayed one's longest step.
func shadow(tb testing.TB, line linktest.Conditions, span pond.Tick) (replayed, baseline []float64, stride float64) {
	tb.Helper()
	p := newParty(tb, 1, 3, line)
	viewer, owner := p.guests[2], p.guests[1] // neither hosts, so neither has a steady heartbeat from the other
	owner.Do(intent.Rest{On: true})
	h, old := hand{rand: p.rand, to: owner.me.fish.Place}, classic{Fish: owner.me.fish}
	last, _ := viewer.sees(owner.id)
	for range span {
		owner.me.fish.Fortify()
		owner.Steer(h.next())
		p.step()
		old.step(p, owner, line)
		truth, _ := owner.sees(owner.id)
		seen, _ := viewer.sees(owner.id)
		replayed = append(replayed, seen.Unwrapped.Dist(truth.Unwrapped))
		baseline = append(baseline, old.Unwrapped().Dist(owner.me.fish.Unwrapped()))
		stride, last = max(stride, seen.Unwrapped.Dist(last.Unwrapped)), seen
	}
	slices.Sort(replayed)
	slices.Sort(baseline)
	return replayed, baseline, stride
}

func TestACopyKeepsCloseAndNeverTeleports(t *testing.T) {
	replayed, _, stride := shadow(t, poor, 60*pond.Second)
	if median := replayed[len(replayed)/2]; median > 5 || stride > 20 {
		t.Errorf("it was %v away at the median, and once moved %v in a frame", median, stride)
	}
}

func TestACopyNeverSweepsBackwardWhenItWraps(t *testing.T) {
	p := newParty(t, 2, 2, poor)
	viewer, owner := p.guests[0], p.guests[1]
	owner.Steer(pond.Steering{Kind: pond.Along, To: pond.Vec{X: 1}})
	p.run(2 * time.Second)
	last, _ := viewer.sees(owner.id)
	for owner.me.fish.Wraps.X > -3*pond.Width {
		owner.me.fish.Numb = 2 // a sting would throw it backward in earnest
		p.step()
		seen, _ := viewer.sees(owner.id)
		if seen.Unwrapped.X < last.Unwrapped.X-3 || seen.Place.X < last.Place.X-3 && seen.Place.X > 0 {
			t.Fatalf("it went from %+v to %+v", last, seen)
		}
		last = seen
	}
}

func TestALeaverFadesOut(t *testing.T) {
	p := newParty(t, 3, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	p.run(time.Second)
	bob.quit()
	fading := 0
	p.await("the fade", 2*time.Second, func() bool {
		fish, seen := ann.sees(bob.id)
		if seen && fish.Opacity < 1 {
			fading++
		}
		return !seen
	})
	if left := ann.logged("left"); fading < 15 || len(left) != 1 || left[0].text("reason") != "goodbye" {
		t.Errorf("it faded for %d frames, and Ann logged %v", fading, left)
	}
}

// BenchmarkSimulationStep times one tick of a guest's whole pond, in a feast of 32.
func BenchmarkSimulationStep(b *testing.B) {
	p := newParty(b, 1, link.MaxPlayers, lan)
	p.hunt()
	p.feast()
	p.run(40 * time.Second)
	g := p.guests[1]
	b.ReportAllocs()
	for i := 1; b.Loop(); i++ {
		g.simulate(g.now.tick + 1)
		if i%int(heartbeatEvery) == 0 {
			b.StopTimer()
			for range heartbeatEvery {
				p.step()
			}
			b.StartTimer()
		}
	}
}

// BenchmarkRemoteFish reports, in pond units, how far another player's fish is
// drawn from where its owner has it at that instant, over ten minutes of steering.
func BenchmarkRemoteFish(b *testing.B) {
	for _, line := range []struct {
		name string
		linktest.Conditions
	}{{"LAN", lan}, {"50±10 ms, 2% loss", fair}, {"125±40 ms, 10% loss", poor}} {
		b.Run(line.name, func(b *testing.B) {
			for b.Loop() {
				replayed, baseline, _ := shadow(b, line.Conditions, 600*pond.Second)
				b.ReportMetric(replayed[len(replayed)/2], "median")
				b.ReportMetric(replayed[len(replayed)*95/100], "p95")
				b.ReportMetric(baseline[len(baseline)/2], "classic-median")
				b.ReportMetric(baseline[len(baseline)*95/100], "classic-p95")
			}
		})
	}
}

func TestAFishIsReportedWhenItTurnsAndOnlyTheHostGetsASteadyHeartbeat(t *testing.T) {
	p := newParty(t, 4, 4, lan)
	owner, viewer, host := p.guests[1], p.guests[2], p.guests[0]
	toViewer := &meter{Link: owner.post.link, to: viewer.id}
	toHost := &meter{Link: toViewer, to: host.id}
	owner.post.link = toHost
	owner.Autopilot(pond.Hunter)
	const seconds = 20
	p.run(seconds * time.Second)
	if toViewer.fast > 13*seconds || toViewer.fast < 5*seconds || toHost.fast < 20*seconds-1 {
		t.Errorf("in %d s another follower had %d packets, and the host %d", seconds, toViewer.fast, toHost.fast)
	}
}

// BenchmarkUpload plays 20 s of a feast in a large room. It reports what the host and
// the mean player send, by the network panel's estimate, and how far one
// follower's copies of the others are from the truth.
func BenchmarkUpload(b *testing.B) {
	for _, size := range []int{16, 32} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				p := newParty(b, 1, size, fair)
				p.hunt()
				p.feast()
				p.run(10 * time.Second)
				const steps = 20 * 60
				var host, players float64
				var errors []float64
				for range steps {
					p.step()
					host += p.guests[0].post.upload
					for _, g := range p.guests[2:] {
						players += g.post.upload / float64(size-2)
						if fish := p.guests[1].water.fishOf(g.id); fish != nil && g.now.tick == p.guests[1].now.tick {
							errors = append(errors, fish.Apart(g.me.fish.Place))
						}
					}
				}
				slices.Sort(errors)
				b.ReportMetric(host/steps/1e6, "host-Mbit/s")
				b.ReportMetric(players/steps/1e6, "player-Mbit/s")
				b.ReportMetric(errors[len(errors)/2], "p50-units")
				b.ReportMetric(errors[len(errors)*95/100], "p95-units")
				b.ReportMetric(errors[len(errors)*99/100], "p99-units")
			}
		})
	}
}
