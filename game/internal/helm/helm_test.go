package helm

import (
	"testing"

	"shoal/game/internal/pond"
)

func lean(x float64) []Stick { return []Stick{{Pad: 3, Lean: pond.Vec{X: x}}} }

func desk(pointer pond.Vec, inWindow bool, keys pond.Vec, sticks []Stick) Reading {
	return Reading{Pointer: pointer, InWindow: inWindow, Keys: keys, Sticks: sticks}
}

func TestTheDeviceTouchedLastSteers(t *testing.T) {
	var h Helm
	here, knocked, there, up := pond.Vec{X: 100}, pond.Vec{X: 102}, pond.Vec{X: 300}, pond.Vec{Y: -1}
	toward := func(to pond.Vec) pond.Steering { return pond.Steering{Kind: pond.Toward, To: to} }
	along := func(to pond.Vec) pond.Steering { return pond.Steering{Kind: pond.Along, To: to} }
	for _, step := range []struct {
		what string
		in   Reading
		want pond.Steering
	}{
		{"at first, the pointer", desk(here, true, pond.Vec{}, lean(0)), toward(here)},
		{"a key", desk(here, true, up, lean(0)), along(up)},
		{"a knock on the desk", desk(knocked, true, up, lean(0)), along(up)},
		{"the key is let go", desk(knocked, true, pond.Vec{}, lean(0)), pond.Steering{}},
		{"the stick begins to move", desk(knocked, true, pond.Vec{}, lean(0.25)), pond.Steering{}},
		{"the stick is over", desk(knocked, true, pond.Vec{}, lean(0.9)), along(pond.Vec{X: 0.9})},
		{"the pointer, with the stick still over", desk(there, true, pond.Vec{}, lean(0.9)), toward(there)},
		{"the stick trembles", desk(there, true, pond.Vec{}, lean(0.95)), toward(there)},
		{"the pointer leaves", desk(pond.Vec{X: -50}, false, pond.Vec{}, lean(0.9)), pond.Steering{}},
		{"the stick again", desk(pond.Vec{X: -50}, false, pond.Vec{}, lean(-1)), along(pond.Vec{X: -1})},
		{"the pad is unplugged", desk(pond.Vec{X: -50}, false, pond.Vec{}, nil), pond.Steering{}},
		{"a thumb", Reading{Pointer: there, InWindow: true, Thumb: up}, along(up)},
		{"the view moves under a pointer at rest", Reading{Pointer: there.Add(here), Corner: here, InWindow: true}, pond.Steering{}},
	} {
		if got, _ := h.Steer(step.in); got != step.want {
			t.Errorf("%s: got %v, want %v", step.what, got, step.want)
		}
	}
}

func TestAStuckAxisNeverTakesTheFish(t *testing.T) {
	for name, values := range map[string][]float64{
		"from the start":        {-1, -1, -1},
		"after a first zero":    {0, 0, -1, -1, -1},
		"trembling":             {0, 1, 0.9, 1, 0.88, 1},
		"never near its centre": {1, 0.5, 1, 0.5, 1},
	} {
		var h Helm
		for _, x := range values {
			if got, touched := h.Steer(Reading{InWindow: true, Sticks: lean(x)}); got.Kind != pond.Toward || touched {
				t.Errorf("%s: at %v the steering is %v", name, x, got)
			}
		}
	}
}
