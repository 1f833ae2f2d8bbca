package player

import (
	"fmt"
	"strings"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
)

// Check returns why the Mode or the Match cannot be played, or nil.
func (c Config) Check() error {
	switch _, known := pond.ModeNamed(c.Mode); {
	case c.Mode != "" && !known:
		var names []string
		for _, m := range pond.Scored() {
			names = append(names, m.String())
		}
		return fmt.Errorf("--mode must be %s or %s, not %q", strings.Join(names[:len(names)-1], ", "), names[len(names)-1], c.Mode)
	case c.Match < 0 || c.Match > wire.MaxMatch:
		return fmt.Errorf("--match must be from 1 to %d songs", wire.MaxMatch)
	}
	return nil
}

// prefer changes the rules of a room that the player has come to lead.
func (c Config) prefer(r *wire.Rules) {
	if mode, known := pond.ModeNamed(c.Mode); known {
		r.Mode, r.Mix = mode, false
	}
	if c.Match > 0 {
		r.Match = c.Match
	}
}
