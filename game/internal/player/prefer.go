package player

import (
	"fmt"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
)

// Prefer returns a Config.Prefer that sets the named mode, unless name is
// empty, and the songs in a match, unless match is zero.
func Prefer(name string, match int) (func(*wire.Rules), error) {
	mode, known := pond.ModeNamed(name)
	switch {
	case name != "" && !known:
		return nil, fmt.Errorf("%q is no way to play: choose feast, pearl or together", name)
	case match < 0 || match > wire.MaxMatch:
		return nil, fmt.Errorf("a match is from 1 to %d songs", wire.MaxMatch)
	}
	return func(r *wire.Rules) {
		if known {
			r.Mode, r.Mix = mode, false
		}
		if match > 0 {
			r.Match = match
		}
	}, nil
}
