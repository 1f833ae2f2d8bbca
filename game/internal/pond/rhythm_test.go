package pond

import "testing"

// A drummer presses Dash in free swim, whose beat falls on each multiple of beat.
type drummer struct {
	Fish
	swimmer Swimmer
	sight   Sight
}

const beat = 50

func newDrummer() *drummer {
	return &drummer{Fish: NewFish(seeded(1)), sight: Sight{Now: 100 * beat, Plan: Interlude}}
}

func (d *drummer) tick(dash bool) {
	d.sight.Now++
	d.swimmer.Play(&d.Fish, Input{Dash: dash, NoHunger: true}, &d.sight)
}

// press dashes that long after the next beat but one.
func (d *drummer) press(late Tick) {
	for at := (d.sight.Now+beat/2)/beat*beat + 2*beat + late; d.sight.Now < at; {
		d.tick(d.sight.Now+1 == at)
	}
}

func TestADashOnTheBeatIsFreeAndGoesFurther(t *testing.T) {
	dash := func(late Tick) (cost, distance float64) {
		d := newDrummer()
		d.press(late)
		from := d.Unwrapped()
		for range DashTicks {
			d.tick(false)
		}
		return startGirth - d.Girth, d.Unwrapped().Dist(from)
	}
	plainCost, plain := dash(beat / 2)
	for _, late := range []Tick{-5, 0, 5} {
		if cost, distance := dash(late); cost != 0 || plainCost <= 0 || distance <= plain {
			t.Errorf("%d ticks late it costs %v and goes %v; off the beat, %v and %v", late, cost, distance, plainCost, plain)
		}
	}
}

func TestARunEndsWithAMissASilenceOrASting(t *testing.T) {
	for name, end := range map[string]func(*drummer){
		"a miss":  func(d *drummer) { d.press(-12) },
		"a sting": func(d *drummer) { d.Sting(d.Place) },
		"a silence": func(d *drummer) {
			for range runLapse {
				d.tick(false)
			}
		},
	} {
		d := newDrummer()
		for range 3 {
			d.press(0)
		}
		built := d.Run
		if end(d); built != 3 || d.Run != 0 {
			t.Errorf("a run of %d is %d after %s", built, d.Run, name)
		}
	}
}

func TestAPlayerWhoseSpeakerIsLateIsOnTheBeatFromTheThirdDash(t *testing.T) {
	d := newDrummer()
	for _, late := range []Tick{14, 16, 13, 15, 18, 11} { // a quarter of a second, and a human hand
		d.press(late)
	}
	if d.Run != 4 {
		t.Errorf("the run is %d", d.Run)
	}
}

func TestMashingIsNeverOnTheBeat(t *testing.T) {
	for gap := Tick(1); gap < mashGap; gap++ {
		d := newDrummer()
		d.press(beat / 2)
		for i := range 20 * Second {
			d.Girth = 1
			if d.tick(i%gap == 0); d.Run > 0 {
				t.Fatalf("pressing every %d ticks began a run", gap)
			}
		}
	}
}
