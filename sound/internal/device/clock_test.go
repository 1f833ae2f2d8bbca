package device

import (
	"math/rand/v2"
	"testing"
	"time"
)

const ms = time.Millisecond

// A card is a device in virtual time, watched by a clock on a busy machine.
type card struct {
	clock
	now    time.Time
	frame  int64
	ppm    float64
	chance *rand.Rand
}

func newCard(ppm float64) *card {
	return &card{now: time.Now(), ppm: ppm, chance: rand.New(rand.NewPCG(1, 2))}
}

// play runs the card for a while, and returns the clock's worst error in that time.
func (c *card) play(length time.Duration) (worst time.Duration) {
	const period, latency = 37 * ms, 75 * ms
	for range length / period {
		c.frame += int64(period * Rate / time.Second)
		c.now = c.now.Add(time.Duration(float64(period) / (1 + c.ppm/1e6)))
		late := time.Duration(c.chance.ExpFloat64() * float64(100*time.Microsecond))
		if c.chance.IntN(4) == 0 {
			late += time.Duration(c.chance.Int64N(int64(20 * ms)))
		}
		c.observe(c.frame, c.now.Add(late+latency), c.now.Add(late))
		worst = max(worst, c.moment(c.frame, c.now).Heard.Sub(c.now.Add(latency)).Abs())
	}
	return worst
}

func TestTheClockSeesThroughABusyMachineAndAPoorCrystal(t *testing.T) {
	for _, ppm := range []float64{-100, 0, 100} {
		c := newCard(ppm)
		c.play(time.Second)
		early := c.play(40 * time.Second)
		if later := c.play(20 * time.Minute); early > 350*time.Microsecond || later > 50*time.Microsecond {
			t.Errorf("at %v ppm the clock was off by %v while it learnt the drift, and %v after", ppm, early, later)
		}
	}
}

func TestTheClockRecoversFromAFreezeWithinHalfASecond(t *testing.T) {
	for _, c := range []struct {
		freeze   time.Duration
		reported bool
	}{{300 * ms, false}, {5 * ms, false}, {time.Hour, false}, {2 * ms, true}} {
		card := newCard(0)
		card.play(10 * time.Second)
		if card.moment(card.frame, card.now).Settling {
			t.Fatal("a steady stream is still settling")
		}
		card.now = card.now.Add(c.freeze)
		if c.reported {
			card.interrupt()
		}
		card.play(500 * ms)
		settling := card.moment(card.frame, card.now).Settling
		if worst := card.play(20 * time.Second); worst > 150*time.Microsecond || !settling {
			t.Errorf("after %+v the clock was off by %v; settling: %v", c, worst, settling)
		}
	}
}

func TestNoInstantIsGuessedBeforeTheDeviceHasRun(t *testing.T) {
	var c clock
	if heard := c.moment(0, time.Now()).Heard; !heard.IsZero() {
		t.Errorf("guessed %v", heard)
	}
}

func TestFramesAreCountedExactlyForAYear(t *testing.T) {
	const year = 365 * 24 * time.Hour
	if got := duration(int64(year/time.Second)*Rate + Rate/2); got != year+500*ms {
		t.Errorf("got %v", got)
	}
}
