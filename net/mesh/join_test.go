//go:build !js

package mesh

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/net/internal/signal"
	"shoal/net/invite"
	"shoal/net/link"
)

// wantFailure has m try to join, and checks why it cannot and how soon it is told.
func wantFailure(t *testing.T, m *machine, want error, limit time.Duration) {
	t.Helper()
	began := time.Now()
	if _, err := m.tryJoin(); !errors.Is(err, want) {
		t.Errorf("joining gave %v, want: %v", err, want)
	}
	if took := time.Since(began); took > limit {
		t.Errorf("saying so took %v, want at most %v", took, limit)
	}
}

func TestAJoinShowsEachStage(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		l.machine().open()
		var stages []link.Stage
		must(l.machine().dial(t.Context(), link.Call{Code: "any", Progress: func(s link.Stage) { stages = append(stages, s) }}))
		if want := []link.Stage{link.Looking, link.Found, link.Connecting}; !slices.Equal(stages, want) {
			t.Errorf("the stages were %v, want %v", stages, want)
		}
	})
}

func TestAJoinCanBeCancelled(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		began := time.Now()
		_, err := l.machine().dial(ctx, link.Call{Code: "any"})
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != time.Second {
			t.Errorf("got %v after %v, want the context's error after 1s", err, time.Since(began))
		}
	})
}

func TestALinkOutlivesTheContextOfItsDial(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		ctx, cancel := context.WithCancel(t.Context())
		a := must(l.machine().dial(ctx, link.Call{}))
		b := must(l.machine().dial(ctx, link.Call{Code: "any"}))
		cancel()
		time.Sleep(10 * time.Second)
		wantHistory(t, a, b, b.arrived(link.Direct))
	})
}

func TestNewcomersWhoHearOnlyEachOtherAreNotARoom(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		began := time.Now()
		players, errs := rush(l.several(3), time.Second)
		if len(players) > 0 || slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, link.ErrNoRoom) }) {
			t.Errorf("%d got in, and the rest were told %v", len(players), errs)
		}
		if took := time.Since(began); took > 15*time.Second {
			t.Errorf("saying so took %v", took)
		}
	})
}

func TestARoomWithNoRouteToItSaysSo(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		host, guest := l.machine(), l.machine()
		host.open()
		l.wall(host, guest, true)
		wantFailure(t, guest, link.ErrNoRoute, 15*time.Second)
	})
}

func TestAnotherVersionIsToldWhoMustUpdate(t *testing.T) {
	for _, other := range []uint16{link.Protocol - 1, link.Protocol + 1} {
		inSubLab(t, func(t *testing.T, l *lab) { // by us
			l.machine().open()
			time.Sleep(time.Second)
			stranger := l.machine().listen()
			stranger.Send(append(encode(header{other, queryMessage, nonce{9}}), "and then anything"...))
			if got, want := <-stranger.heard, "\x00\x02\x01\x09"+strings.Repeat("\x00", 15); string(got) != want {
				t.Errorf("the reply was %q, want %q", got, want)
			}
		})
		inSubLab(t, func(t *testing.T, l *lab) { // by them
			room := l.machine().listen()
			go func() {
				query, _ := parseHeader(<-room.heard)
				room.Send(encode(header{other + 5, mismatchMessage, nonce{9}})) // for somebody else
				room.Send(encode(header{other, mismatchMessage, query.Nonce}))
			}()
			wantFailure(t, l.machine(), link.VersionError{Ours: link.Protocol, Theirs: int(other)}, time.Second)
		})
	}
}

func TestNoNetworkIsToldFromNoRoom(t *testing.T) {
	lan := signal.PathState{Name: "LAN", Up: true}
	loopback := signal.PathState{Name: "LAN", Up: true, Err: signal.ErrLoopbackOnly}
	up := signal.PathState{Name: "MQTT a", Up: true}
	down := signal.PathState{Name: "server b:7273", Err: signal.ErrUnreachable}
	refusal := errors.New("it refused the login")
	refused := signal.PathState{Name: "MQTT c", Err: refusal}
	blocked := signal.BlockedError{Advice: errors.New("a firewall drops them")}
	for _, c := range []struct {
		paths []signal.PathState
		want  error
		says  string
	}{
		{nil, link.ErrNoNetwork, ""},
		{[]signal.PathState{down, down}, link.ErrNoNetwork, ""},
		{[]signal.PathState{down}, link.ErrNoNetwork, "server b:7273 cannot be reached"},
		{[]signal.PathState{loopback, down}, link.ErrNoNetwork, "nobody on this machine answers"},
		{[]signal.PathState{lan}, link.ErrNoRoom, ""},
		{[]signal.PathState{loopback, down, up}, link.ErrNoRoom, ""},
		{[]signal.PathState{lan, down}, link.ErrNoRoom, "server b:7273 cannot be reached"},
		{[]signal.PathState{lan, down, down}, link.ErrNoRoom, "the internet cannot be reached"},
		{[]signal.PathState{refused}, refusal, "MQTT c failed: it refused the login: check its address and any login"},
		{[]signal.PathState{loopback, down, refused}, refusal, "MQTT c failed"},
		{[]signal.PathState{lan, refused}, link.ErrNoRoom, "MQTT c failed: it refused the login"},
		{[]signal.PathState{{Name: "LAN", Up: true, Err: blocked}, down}, blocked, ""},
	} {
		if err := unanswered(c.paths); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%v gave %q, want %q and %q", c.paths, err, c.says, c.want)
		}
	}
}

func TestABadCodeOrAddressIsRefusedBeforeAnythingIsSent(t *testing.T) {
	offline := Config{NoLAN: true, NoPublic: true}
	_, err := offline.Dial(t.Context(), link.Call{Code: "otter otter otter ottre"})
	if unknown, ok := errors.AsType[invite.UnknownWordError](err); !ok || unknown.Nearest != "otter" {
		t.Errorf("a misspelt code gave %v", err)
	}
	_, err = offline.Dial(t.Context(), link.Call{Code: "otter otter otter otter@example.org"})
	if err == nil || !strings.Contains(err.Error(), "has no port") {
		t.Errorf("a code whose server has no port gave %v", err)
	}
}

func TestNoPublicLeavesOnlyWhatWasNamed(t *testing.T) {
	c := Config{MQTT: []string{"tcp://example.org:1883"}, ICE: []string{"stun:example.org"}}
	w := must(c.environment())
	if len(w.paths.MQTT) != 1+len(publicMQTT) || len(w.paths.Nostr) != len(publicNostr) || len(w.servers) != 1+len(publicSTUN) {
		t.Errorf("by default there are %v and %v", w.paths, w.servers)
	}
	c.NoPublic = true
	if w = must(c.environment()); len(w.paths.MQTT) != 1 || len(w.paths.Nostr) != 0 || len(w.servers) != 1 {
		t.Errorf("with NoPublic there are %v and %v", w.paths, w.servers)
	}
}

func (m *machine) reopen() *player {
	return must(m.dial(context.Background(), link.Call{Code: "the lab's room", Reopen: true}))
}

func TestFriendsWhoReopenARoomEndUpTogetherWhoeverComesFirst(t *testing.T) {
	for _, apart := range []time.Duration{0, oneWay, 200 * time.Millisecond, 11 * time.Minute} {
		inSubLab(t, func(t *testing.T, l *lab) {
			var players []*player
			for range 4 {
				began := time.Now()
				players = append(players, l.machine().reopen())
				if took := time.Since(began); took != 0 {
					t.Errorf("reopening took %v", took)
				}
				time.Sleep(apart)
			}
			l.within(3*time.Second, "everyone meets", meshed(players...))
			wantSilence(t, l)
		})
	}
}

func TestAPlayerWhoReopensALockedRoomIsToldAndGetsInOnceItIsUnlocked(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		host := l.machine().open()
		host.SetAdmission(link.Admission{Locked: true})
		late := l.machine().reopen()
		time.Sleep(10 * time.Second)
		if advice := late.Reach().Advice; !errors.Is(advice, link.ErrLocked) {
			t.Errorf("it is told %q", advice)
		}
		host.SetAdmission(link.Admission{})
		l.within(10*time.Second, "they meet", meshed(host, late))
		if advice := late.Reach().Advice; advice != nil {
			t.Errorf("it is still told %q", advice)
		}
	})
}

func TestAnInviterIsToldOnlyOfWhatKeepsFriendsOut(t *testing.T) {
	refused := signal.PathState{Name: "MQTT c", Err: errors.New("it refused the login")}
	for want, paths := range map[string][]signal.PathState{
		"<nil>": {{Name: "LAN", Up: true}, refused, {Name: "Nostr d", Up: true}},
		"friends nearby may not find you, because a firewall drops them":                {{Name: "LAN", Up: true, Err: signal.BlockedError{Advice: errors.New("a firewall drops them")}}},
		"friends far away cannot find you, because MQTT c failed: it refused the login": {refused},
	} {
		if got := fmt.Sprint(adviseOn(paths, false)); got != want {
			t.Errorf("%v gave %q, want %q", paths, got, want)
		}
	}
	gone := []signal.PathState{{Name: "server 192.168.1.5:7274", Err: signal.ErrUnreachable}}
	if got := fmt.Sprint(adviseOn(gone, true)); !strings.Contains(got, "for a new link") {
		t.Errorf("a page whose inviter has left is told %q", got)
	}
}
