package player

import (
	"fmt"
	"strings"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
)

// Prefer returns a Config.Prefer that sets the named mode, unless name is
// empty, and the songs in a match, unless match is zero.
func Prefer(name string, match int) (func(*wire.Rules), error) {
	mode, known := pond.ModeNamed(name)
	switch {
	case name != "" && !known:
		var names []string
		for _, m := range pond.Scored() {
			names = append(names, m.String())
		}
		return nil, fmt.Errorf("--mode must be %s or %s, not %q", strings.Join(names[:len(names)-1], ", "), names[len(names)-1], name)
	case match < 0 || match > wire.MaxMatch:
		return nil, fmt.Errorf("--match must be from 1 to %d songs", wire.MaxMatch)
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
