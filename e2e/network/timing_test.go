//go:build e2e && linux

package network_test

import (
	"slices"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// measure reports the median and the worst of five trials, beside their target.
func measure(b *testing.B, target time.Duration, trial func() time.Duration) {
	var took []time.Duration
	for b.Loop() {
		for range 5 {
			took = append(took, trial())
		}
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds(), "median-s")
	b.ReportMetric(took[len(took)-1].Seconds(), "worst-s")
	b.ReportMetric(target.Seconds(), "target-s")
}

// BenchmarkJoin times from starting a process with the code to its seeing the
// other fish. Between homes the round trip is 60 ms.
func BenchmarkJoin(b *testing.B) {
	withServe := func(_ *testing.B, lab *rig.Lab) []string {
		serve(lab)
		return []string{"--server", serveAddress}
	}
	withMQTT := func(b *testing.B, lab *rig.Lab) []string {
		mosquitto(b, lab, "")
		coturn(b, lab)
		return []string{"--mqtt", mqttURL, "--ice", stunURL}
	}
	for _, c := range []struct {
		name     string
		kind     rig.Kind
		services func(*testing.B, *rig.Lab) []string
		route    string
		target   time.Duration
	}{
		{"LAN", rig.Offline, nil, "direct", 400 * time.Millisecond},
		{"by-serve", rig.Cone, withServe, "relay", 900 * time.Millisecond},
		{"direct-by-MQTT", rig.Cone, withMQTT, "direct", time.Second},
		{"relay", rig.Symmetric, withServe, "relay", 1400 * time.Millisecond},
		{"relay-by-TCP", rig.NoUDP, withServe, "relay", 1400 * time.Millisecond},
	} {
		b.Run(c.name, func(b *testing.B) {
			lab := rig.NewLab(b)
			near := lab.Home(c.kind)
			far, flags := near, []string(nil)
			if c.services != nil {
				far, flags = lab.Home(c.kind), c.services(b, lab)
				near.Set(ordinary)
				far.Set(ordinary)
			}
			ann, guest := near.Machine().Bot(flags...), far.Machine()
			trial := func() time.Duration {
				began := time.Now()
				bob := join(guest, ann, flags...)
				defer bob.Stop()
				seen := bob.Await("joined", rig.About(ann.ID()))
				if seen.Route != c.route {
					b.Logf("one join began by another route: %s", seen.Route)
				}
				return seen.Time.Sub(began)
			}
			trial() // A friend's room is open well before the code is typed.
			measure(b, c.target, trial)
		})
	}
}

// BenchmarkProbing joins a home and a hotspot twenty times, with only a broker and STUN. They take turns to invite.
func BenchmarkProbing(b *testing.B) {
	lab := rig.NewLab(b)
	mosquitto(b, lab, "")
	coturn(b, lab)
	flags := []string{"--mqtt", mqttURL, "--ice", stunURL}
	var seconds []float64
	for b.Loop() {
		for i := range 20 {
			machines := homes(lab, rig.Cone, rig.Symmetric)
			ann := machines[i%2].Bot(flags...)
			ann.Code()
			began := time.Now()
			bob := join(machines[1-i%2], ann, flags...)
			rig.Eventually(b, "the join to end", func() bool { return len(bob.Events("joined"))+len(bob.Events("failed")) > 0 })
			if len(bob.Events("joined")) > 0 {
				seconds = append(seconds, time.Since(began).Seconds())
			}
			bob.Kill()
			ann.Kill()
		}
	}
	slices.Sort(seconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(seconds)), "joined-of-20")
	b.ReportMetric(seconds[len(seconds)/2], "median-s")
	b.ReportMetric(slices.Max(seconds), "worst-s")
}

// BenchmarkTakeover times from the host's end to the last survivor's naming a new one.
func BenchmarkTakeover(b *testing.B) {
	for _, name := range []string{"killed", "frozen", "cut-off"} {
		b.Run(name, func(b *testing.B) {
			lines, machines := apart(b, 3)
			measure(b, 1500*time.Millisecond, func() time.Duration {
				players := gather(b, machines, "--server", serveAddress)
				defer killAll(players)
				awaitPlay(b, players...)
				host := awaitOneRoom(b, players...)
				line := lines[slices.Index(players, host)]
				defer line.Heal()
				began := time.Now()
				map[string]func(){"killed": host.Kill, "frozen": host.Freeze, "cut-off": line.Cut}[name]()
				awaitOneRoom(b, without(players, host)...)
				return latest(without(players, host), "host").Sub(began)
			})
		})
	}
}

// BenchmarkReturn times from the return of a player's line to everyone's seeing everyone.
func BenchmarkReturn(b *testing.B) {
	for _, name := range []string{"outage", "sleep"} {
		b.Run(name, func(b *testing.B) {
			measure(b, 10*time.Second, func() time.Duration {
				lines, machines := apart(b, 2)
				players := gather(b, machines, "--server", serveAddress)
				defer killAll(players)
				if name == "outage" {
					lines[1].Cut()
					time.Sleep(20 * time.Second)
					lines[1].Heal()
				} else {
					players[1].Freeze()
					lines[1].Cut()
					time.Sleep(20 * time.Second)
					lines[1].Heal()
					players[1].Wake()
				}
				began := time.Now()
				players[0].Await("joined", rig.After(began))
				awaitOneRoom(b, players...)
				return latest(players, "joined").Sub(began)
			})
		})
	}
}

// BenchmarkNewAddress times from a home's getting another public address, of
// which its player is not told, to the first of the game's packets that reaches
// it there. Nobody leaves, so the log has nothing to time.
func BenchmarkNewAddress(b *testing.B) {
	measure(b, 2*time.Second, func() time.Duration {
		lines, machines := apart(b, 2)
		players := gather(b, machines, "--server", serveAddress)
		defer killAll(players)
		time.Sleep(2 * time.Second)
		began, arrived := time.Now(), make(chan time.Time, 1)
		lines[1].Watch(func(frame []byte) {
			// The offsets are of IPv4's protocol, the last byte of its destination, and DTLS's record type.
			const udp, renumbered, applicationData = 17, 112, 23
			if len(frame) > 42 && frame[23] == udp && frame[33] == renumbered && frame[42] == applicationData && len(arrived) == 0 {
				arrived <- time.Now()
			}
		})
		lines[1].Renumber()
		rig.Eventually(b, "a packet at the new address", func() bool { return len(arrived) > 0 })
		awaitOneRoom(b, players...)
		return (<-arrived).Sub(began)
	})
}

func latest(players []*rig.Player, msg string) time.Time {
	var times []time.Time
	for _, p := range players {
		times = append(times, p.Last(msg).Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

func killAll(players []*rig.Player) {
	for _, p := range players {
		p.Kill()
	}
}
