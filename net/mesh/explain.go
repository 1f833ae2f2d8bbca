package mesh

import (
	"errors"
	"slices"
	"strings"

	"shoal/internal/lang"
	"shoal/net/internal/signal"
	"shoal/net/link"
)

// A pathReport sorts a hub's paths by what they say of a join that nobody answered.
type pathReport struct {
	lan       signal.PathState   // zero if there is none
	remoteUp  bool               // some server, broker or relay works
	unreached []signal.PathState // they gave no sign
	failed    []signal.PathState // they answered, so the network is not the cause
}

func sortPaths(paths []signal.PathState) (r pathReport) {
	for _, path := range paths {
		switch {
		case path.Name == "LAN":
			r.lan = path
		case path.Up:
			r.remoteUp = true
		case path.Answered():
			r.failed = append(r.failed, path)
		default:
			r.unreached = append(r.unreached, path)
		}
	}
	return r
}

// blocked returns what the system is doing to the LAN, if anything.
func (r pathReport) blocked() error {
	if blocked, ok := errors.AsType[signal.BlockedError](r.lan.Err); ok {
		return blocked
	}
	return nil
}

// unanswered tells a room that is not there from one that could not have heard us.
func unanswered(paths []signal.PathState) error {
	r := sortPaths(paths)
	onLAN := r.lan.Up && r.lan.Err == nil
	unreached := lang.M("the internet")
	if len(r.unreached) == 1 {
		unreached = lang.M("%s", r.unreached[0].Name)
	}
	switch {
	case r.remoteUp:
		return link.ErrNoRoom
	case len(r.failed) > 0 && onLAN:
		return lang.Errorf("%s failed: %w; and on this LAN %w", r.failed[0].Name, r.failed[0].Err, link.ErrNoRoom)
	case len(r.failed) > 0:
		return lang.Errorf("%s failed: %w: check its address and any login, then try again", r.failed[0].Name, r.failed[0].Err)
	case r.blocked() != nil:
		return r.blocked()
	case !r.lan.Up && len(r.unreached) == 1:
		return lang.Errorf("%s cannot be reached, so %w", unreached, link.ErrNoNetwork)
	case !r.lan.Up:
		return link.ErrNoNetwork
	case !onLAN:
		return lang.Errorf("nobody on this machine answers to that code, and %w", link.ErrNoNetwork)
	case len(r.unreached) > 0:
		return lang.Errorf("%s cannot be reached, and on this LAN %w", unreached, link.ErrNoRoom)
	}
	return link.ErrNoRoom
}

// adviseOn says why friends may fail to find this player, or returns nil.
func adviseOn(paths []signal.PathState, serverGone bool) error {
	switch r := sortPaths(paths); {
	case r.blocked() != nil:
		return lang.Errorf("friends nearby may not find you, because %w", r.blocked())
	case serverGone && offline(paths) && !r.lan.Up:
		return lang.Errorf("the computer that served this room does not answer. If that friend has left, ask somebody who is still playing for a new link")
	case !r.remoteUp && len(r.failed) > 0:
		return lang.Errorf("friends far away cannot find you, because %s failed: %w", r.failed[0].Name, r.failed[0].Err)
	}
	return nil
}

// offline reports whether every server, broker and relay has been tried, and none answers.
func offline(paths []signal.PathState) bool {
	return paths != nil && !slices.ContainsFunc(paths, func(p signal.PathState) bool { return p.Name != "LAN" && (p.Up || p.Err == nil) })
}

// serverDown reports whether the room's own server, if it has one, has failed. Its path comes before any that were added.
func serverDown(server string, paths []signal.PathState) bool {
	i := slices.IndexFunc(paths, func(p signal.PathState) bool { return strings.HasPrefix(p.Name, "server ") })
	return server != "" && i >= 0 && paths[i].Err != nil
}
