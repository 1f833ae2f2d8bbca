package replica

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/net/link/linktest"
)

// A gauge measures one technique's picture against the truth.
type gauge struct {
	path   []pond.Vec
	errors []float64
	jerks  []float64
}

func (g *gauge) add(shown, truth pond.Vec) {
	g.path, g.errors = append(g.path, shown), append(g.errors, shown.Dist(truth))
	if p := g.path[max(0, len(g.path)-3):]; len(p) == 3 {
		g.jerks = append(g.jerks, p[2].Sub(p[1]).Dist(p[1].Sub(p[0])))
	}
}

func percentile(values []float64, p int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)*p/100]
}

// BenchmarkPearl plays ten minutes in which this player and another each push
// one pearl about once a second, and shows it here by each technique, from the
// same snapshots. Error is the distance from where the pearl truly is at that
// tick; jerk is the change in its step from one frame to the next; both in pond units.
func BenchmarkPearl(b *testing.B) {
	for _, line := range []struct {
		name string
		linktest.Conditions
	}{
		{"LAN", linktest.Conditions{Delay: 500 * time.Microsecond}},
		{"50±10 ms, 2% loss", linktest.Conditions{Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}},
		{"125±40 ms, 10% loss", linktest.Conditions{Delay: 125 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1}},
	} {
		for _, technique := range []string{"latest state", "interpolation", "prediction"} {
			b.Run(line.name+"/"+technique, func(b *testing.B) {
				for b.Loop() {
					g, bytes := playPearl(line.Conditions, technique)
					b.ReportMetric(percentile(g.errors, 50), "median-error")
					b.ReportMetric(percentile(g.errors, 95), "p95-error")
					b.ReportMetric(percentile(g.jerks, 99), "p99-jerk")
					b.ReportMetric(bytes, "bytes/s")
				}
			})
		}
	}
}

func playPearl(line linktest.Conditions, technique string) (g gauge, bytesASecond float64) {
	const length, every = 600 * pond.Second, pond.Second / 20
	r, start := seeded(1), time.Unix(0, 0)
	net, hostID := linktest.New(1, start.Add(-time.Minute), line), link.ID{9}
	hostLink, links := net.Attach(hostID), [2]*linktest.Node{net.Attach(link.ID{0}), net.Attach(link.ID{1})}
	first := pond.NewBody(pond.Pearl, 0, r).Motion
	host, shown := NewPearl(0, first, 0), []pond.Vec{{}}
	players, pushed := [2]*Pearl{NewPearl(0, first, 0), NewPearl(0, first, 0)}, [2]pond.Tick{}
	track, latest, bytes := NewTrack(every), wire.Move{Motion: first}, 0

	for tick := pond.Tick(1); tick <= length; tick++ {
		net.Advance(start.Add(tick.Time()))
		host.Step(tick)
		track.Step(tick)
		drain(hostLink, func(from link.ID, m wire.Message) {
			if p := m.(*wire.Push); p.Tick > pushed[from[0]] {
				host.Push(Push{p.Tick, p.Push})
				pushed[from[0]] = p.Tick
			}
		})
		for i, pearl := range players {
			pearl.Step(tick)
			if r.IntN(int(pond.Second)) == 0 {
				pearl.Push(randomPush(r, tick))
			}
			drain(links[i], func(_ link.ID, m wire.Message) {
				move := m.(*wire.Move)
				pearl.Correct(move.Tick, move.Motion, move.Pushed)
				if i == 0 {
					if track.Add(move.Tick, move.Motion, tick); move.Tick > latest.Tick {
						latest = *move
					}
				}
			})
			if tick%every != 0 {
				continue
			}
			var pushes []byte
			for _, p := range pearl.Pushes() {
				pushes = wire.Append(pushes, link.ID{}, &wire.Push{Tick: p.Tick, Push: p.Push})
			}
			links[i].Send(hostID, link.Fast, pushes)
			move := wire.Append(nil, hostID, &wire.Move{Tick: tick, Motion: host.Now.Motion, Pushed: pushed[i]})
			if hostLink.Send(link.ID{byte(i)}, link.Fast, move); i == 0 {
				bytes += len(move) + len(pushes)
			}
		}
		pictures := map[string]pond.Motion{"latest state": latest.Motion, "interpolation": track.Picture(0), "prediction": players[0].Picture(0)}
		shown = append(shown, pictures[technique].Place)
		// The truth is the host's past, once no late push can change it.
		if then := tick - maxReplay; then > pond.Second {
			g.add(shown[then], host.at(then).Place)
		}
	}
	return g, float64(bytes) / length.Seconds()
}

func drain(l link.Link, take func(link.ID, wire.Message)) {
	for len(l.Events()) > 0 {
		if p, ok := (<-l.Events()).(link.Packet); ok {
			messages, _ := wire.Decode(p)
			for _, m := range messages {
				take(p.From, m)
			}
		}
	}
}
