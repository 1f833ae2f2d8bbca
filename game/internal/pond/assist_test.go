package pond

import "testing"

func TestALeaningFishEatsAPelletThatItWouldHaveJustMissed(t *testing.T) {
	eats := func(assist Assist, aside float64) bool {
		f := Fish{Place: Vec{300, 450}, Speed: topSpeed, Girth: startGirth, Length: startLength}
		s := Sight{Plan: Interlude, Pellets: []SeenPellet{{Pellet: Pellet{Origin: Vec{600, 440 + aside}}}}}
		var w Swimmer
		for ; s.Now < 2*Second; s.Now++ {
			if len(w.Play(&f, Input{Steering: Steering{Along, Vec{X: 1}}, Assist: assist}, &s).Bites) > 0 {
				return true
			}
		}
		return false
	}
	for _, aside := range []float64{-70, 70} {
		if eats(Assist{}, aside) || !eats(Assist{Lean: true}, aside) || eats(Assist{Lean: true}, 3*aside) {
			t.Errorf("of a pellet %v to one side, leaning does not make the difference", aside)
		}
	}
}

func TestAWideBeatForgivesALateDashButNotOneOffTheBeat(t *testing.T) {
	onBeat := func(assist Assist, late Tick) bool {
		f := Fish{Girth: startGirth, Length: startLength}
		var w Swimmer
		w.Play(&f, Input{Dash: true, Assist: assist}, &Sight{Plan: Interlude, Now: 2*Interlude.steady + late})
		return f.Run > 0
	}
	for _, late := range []Tick{-9, 9} {
		if onBeat(Assist{}, late) || !onBeat(Assist{WideBeat: true}, late) || onBeat(Assist{WideBeat: true}, 2*late) {
			t.Errorf("for a dash %d ticks late, a wide beat does not make the difference", late)
		}
	}
}
