package player

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/profile"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/net/link/linktest"
)

// An evening runs players on the in-memory link until it ends.
type evening struct {
	ctx     context.Context
	end     func()
	running sync.WaitGroup
	net     *linktest.Network
}

func spend(t *testing.T, test func(*testing.T, *evening)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		e := &evening{ctx: ctx, net: linktest.New(1, time.Now(), linktest.Conditions{Delay: 20 * time.Millisecond})}
		e.end = func() { cancel(); e.running.Wait() }
		defer e.end()
		e.running.Go(func() { e.net.Run(ctx) })
		test(t, e)
	})
}

func (e *evening) player(seed byte, c Config, first ...intent.Intent) *Player {
	p := e.prepare(seed, c, first...)
	e.running.Go(func() { p.Run(e.ctx) })
	return p
}

func (*evening) prepare(seed byte, c Config, first ...intent.Intent) *Player {
	c.Name = "Koi"
	p := New(c, &profile.Profile{Key: ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))})
	for _, i := range first {
		p.Do(i)
	}
	return p
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func people(v *view.View) int {
	return len(slices.DeleteFunc(slices.Clone(v.Players), func(p view.Player) bool { return p.Wild }))
}

func TestInvitingKeepsTheSongAndLeavingKeepsTheFish(t *testing.T) {
	spend(t, func(t *testing.T, e *evening) {
		ann := e.player(1, Config{Dial: e.net.Dial})
		pass(time.Second)
		ann.Do(intent.Start{})
		pass(time.Second)
		round := ann.View().Round
		ann.Do(intent.Invite{})
		pass(time.Second)
		bob := e.prepare(2, Config{Dial: e.net.Dial}, intent.Join{Code: ann.View().Connection.Code})
		bob.Autopilot(0)
		e.running.Go(func() { bob.Run(e.ctx) })
		pass(30 * time.Second)
		was := bob.View()
		if people(was) != 2 || was.Leads() || round.Phase != view.Countdown || was.Round.Starts != round.Starts {
			t.Fatalf("Bob has %+v, and Ann had %+v", was, round)
		}
		bob.Do(intent.Leave{})
		pass(100 * time.Millisecond)
		if v := bob.View(); v.Connection.State != view.Alone || !v.Leads() || v.Round.Phase != view.Idle || v.Me.Girth < was.Me.Girth-0.2 {
			t.Errorf("after leaving, Bob has %+v", v)
		}
		if pass(time.Second); people(ann.View()) != 1 || ann.View().Connection.State != view.InRoom {
			t.Errorf("left alone, Ann has %+v", ann.View())
		}
	})
}

func TestAJoinCanFailOrBeGivenUpAndHungerWaitsMeanwhile(t *testing.T) {
	spend(t, func(t *testing.T, e *evening) {
		slow := func(ctx context.Context, call link.Call) (link.Link, error) {
			call.Progress(link.Found)
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(2 * time.Second):
				return nil, link.ErrNoRoute
			}
		}
		p := e.player(1, Config{Dial: slow}, intent.Join{Code: "x"})
		girth := p.View().Me.Girth
		if pass(time.Second); p.View().Connection != (view.Connection{State: view.Joining, Code: "x", Stage: link.Found}) || p.View().Me.Girth < girth {
			t.Errorf("while joining: %+v", p.View())
		}
		if pass(2 * time.Second); p.View().Connection.State != view.Alone || !errors.Is(p.View().Connection.Failure, link.ErrNoRoute) {
			t.Errorf("after failing: %+v", p.View().Connection)
		}
		p.Do(intent.Join{Code: "y"})
		pass(time.Second)
		p.Do(intent.Leave{})
		if pass(5 * time.Second); p.View().Connection != (view.Connection{}) {
			t.Errorf("after giving up: %+v", p.View().Connection)
		}
	})
}

func TestAMemberWhoWasAwayFindsTheKeptRoomAndTheRemovedPlayerDoesNot(t *testing.T) {
	spend(t, func(t *testing.T, e *evening) {
		config := Config{Dial: e.net.Dial}
		ann := e.player(1, config, intent.Invite{})
		pass(time.Second)
		ann.Do(intent.Keep{Name: "Fridays"})
		away, mal := e.player(2, config, intent.Join{Code: linktest.Code}), e.player(3, config, intent.Join{Code: linktest.Code})
		pass(3 * time.Second)
		copyOf := func(p *Player) intent.Reopen {
			v := p.View()
			return intent.Reopen{Code: v.Connection.Code, Memory: wire.Keep{Kept: v.Kept}, Members: v.Members}
		}
		aways, mals := copyOf(away), copyOf(mal)
		away.Do(intent.Leave{})
		ann.Do(intent.Remove{Player: mal.View().Self})
		pass(2 * time.Second)
		anns := copyOf(ann)
		if c := mal.View().Connection; c.State != view.Alone || c.RemovedFrom != linktest.Code {
			t.Errorf("Mal has %+v", c)
		}
		ann.Do(intent.Leave{})

		// Next week Mal comes first, and Ann last.
		for _, next := range []func(){func() { mal.Do(mals) }, func() { away.Do(aways) }, func() { ann.Do(anns) }} {
			pass(3 * time.Second)
			next()
		}
		pass(5 * time.Second)
		if v := away.View(); v.Connection.Code != anns.Code || people(v) != 2 || v.Kept.Name != "Fridays" || people(mal.View()) != 1 {
			t.Errorf("the member is at %s with %d people, and Mal has %d", v.Connection.Code, people(v), people(mal.View()))
		}
	})
}

func TestAJoinersLogBeginsWithTheRoomAndHasSixtyFramesASecond(t *testing.T) {
	spend(t, func(t *testing.T, e *evening) {
		var log bytes.Buffer
		e.player(1, Config{Dial: e.net.Dial}, intent.Invite{})
		pass(time.Second)
		e.player(2, Config{Dial: e.net.Dial, Log: slog.New(slog.NewJSONHandler(&log, nil)), LogFrames: true}, intent.Join{Code: linktest.Code})
		pass(5 * time.Second)
		e.end()
		var line struct {
			Msg    string
			Fish   []loggedFish
			Bodies []loggedBody
		}
		var told []string
		frames := 0
		for text := range bytes.Lines(log.Bytes()) {
			if err := json.Unmarshal(text, &line); err != nil {
				t.Fatal(err)
			}
			if line.Msg == "frame" {
				frames++
			} else if line.Msg != "ate" {
				told = append(told, line.Msg)
			}
		}
		if want := []string{"host", "joined", "leader", "ready", "ready"}; told[0] != "room" || !slices.Equal(slices.Sorted(slices.Values(told[1:])), want) {
			t.Errorf("it logged %v", told)
		}
		if frames < 295 || frames > 303 || len(line.Fish) != 4 || len(line.Bodies) < 3 {
			t.Errorf("%d frames, ending in %+v", frames, line)
		}
	})
}
