package helm

import (
	"testing"

	"shoal/game/internal/pond"
)

func lean(x float64) []Stick { return []Stick{{Pad: 3, Lean: pond.Vec{X: x}}} }

func TestTheDeviceTouchedLastSteers(t *testing.T) {
	var h Helm
	here, knocked, there, up := pond.Vec{X: 100}, pond.Vec{X: 102}, pond.Vec{X: 300}, pond.Vec{Y: -1}
	toward := func(to pond.Vec) pond.Steering { return pond.Steering{Mode: pond.Toward, To: to} }
	along := func(to pond.Vec) pond.Steering { return pond.Steering{Mode: pond.Along, To: to} }
	for _, step := range []struct {
		what string
		in   Reading
		want pond.Steering
	}{
		{"at first, the pointer", Reading{here, true, pond.Vec{}, lean(0)}, toward(here)},
		{"a key", Reading{here, true, up, lean(0)}, along(up)},
		{"a knock on the desk", Reading{knocked, true, up, lean(0)}, along(up)},
		{"the key is let go", Reading{knocked, true, pond.Vec{}, lean(0)}, pond.Steering{}},
		{"the stick begins to move", Reading{knocked, true, pond.Vec{}, lean(0.25)}, pond.Steering{}},
		{"the stick is over", Reading{knocked, true, pond.Vec{}, lean(0.9)}, along(pond.Vec{X: 0.9})},
		{"the pointer, with the stick still over", Reading{there, true, pond.Vec{}, lean(0.9)}, toward(there)},
		{"the stick trembles", Reading{there, true, pond.Vec{}, lean(0.95)}, toward(there)},
		{"the pointer leaves", Reading{pond.Vec{X: -50}, false, pond.Vec{}, lean(0.9)}, pond.Steering{}},
		{"the stick again", Reading{pond.Vec{X: -50}, false, pond.Vec{}, lean(-1)}, along(pond.Vec{X: -1})},
		{"the pad is unplugged", Reading{pond.Vec{X: -50}, false, pond.Vec{}, nil}, pond.Steering{}},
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
			if got, touched := h.Steer(Reading{InWindow: true, Sticks: lean(x)}); got.Mode != pond.Toward || touched {
				t.Errorf("%s: at %v the steering is %v", name, x, got)
			}
		}
	}
}
