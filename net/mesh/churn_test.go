//go:build !js

package mesh

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"shoal/net/link"
)

var schedules = flag.Int("schedules", 4, "how many random schedules of trouble the mesh must heal from")

func TestTheMeshHealsFromAnyTrouble(t *testing.T) {
	for seed := range uint64(*schedules) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inLab(t, func(t *testing.T, l *lab) {
				dice := rand.New(rand.NewPCG(seed, 0))
				l.place = place(seed % 2) // with a server that carries, and without
				players := l.room(4)
				l.set(func() { l.loss = dice.Float64() / 10 })
				for range 10 {
					trouble(l, players, dice)
					time.Sleep(time.Duration(dice.ExpFloat64() * float64(3*time.Second)))
				}
				l.set(func() {
					l.loss = 0
					clear(l.down)
					clear(l.walls)
				})
				time.Sleep(6 * time.Second) // A dead connection may still look alive.
				l.within(10*time.Second, "everyone meets again", meshed(players...))
				time.Sleep(20 * time.Second)
				for _, from := range players {
					for _, to := range players {
						from.Send(to.id, link.Reliable, nil)
					}
				}
				time.Sleep(time.Second)
				for i, a := range players {
					for _, b := range players[:i] {
						if !routed(a, b, link.Direct)() || len(a.got(b, link.Reliable)) != 1 || len(b.got(a, link.Reliable)) != 1 {
							t.Errorf("%s and %s do not hear each other directly: %v", a.address, b.address, a.history(b))
						}
					}
				}
				wantSilence(t, l)
			})
		})
	}
}

// trouble does one thing, good or bad, to one player or to a pair.
func trouble(l *lab, players []*player, dice *rand.Rand) {
	i := dice.IntN(len(players))
	p, other := players[i], players[dice.IntN(len(players))]
	switch dice.IntN(6) {
	case 0:
		p.cut()
	case 1:
		p.heal()
	case 2, 3:
		l.wall(p.machine, other.machine, dice.IntN(3) > 0)
	case 4: // It crashes,
		p.cut()
		fallthrough
	case 5: // or leaves, and comes back.
		check(p.Close())
		again, err := p.twin().tryJoin()
		for err != nil { // Everyone else is cut off.
			l.set(func() { clear(l.down) })
			again, err = p.twin().tryJoin()
		}
		players[i] = again
	}
}
