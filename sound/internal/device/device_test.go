package device

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A socket is somewhere that a speaker can be plugged in.
type socket struct {
	name             string
	plugged, stalled atomic.Bool
}

func (s *socket) play(ctx context.Context, source Source, opened func(string)) error {
	if s.plugged.Load() {
		opened(s.name)
	}
	for ; s.plugged.Load() && ctx.Err() == nil; time.Sleep(10 * ms) {
		if !s.stalled.Load() {
			source(nil, Moment{Heard: time.Now()})
		}
	}
	return errors.New("unplugged")
}

func silence([]float32, Moment) {}

func expect(t *testing.T, s *Speaker, description string, trouble error) {
	t.Helper()
	time.Sleep(2 * time.Second)
	if got, err := s.Status(); got != description || !errors.Is(err, trouble) {
		t.Fatalf("the status is %q, %v; want %q, %v", got, err, description, trouble)
	}
}

func TestSoundReturnsWhenTheDeviceDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jack := &socket{name: "jack"}
		s := open(silence, []driver{jack.play})
		defer s.Close()
		expect(t, s, "", errNone)
		jack.plugged.Store(true)
		expect(t, s, "jack", nil)
		jack.plugged.Store(false)
		expect(t, s, "", errGone)
		jack.plugged.Store(true)
		expect(t, s, "jack", nil)
		jack.stalled.Store(true)
		expect(t, s, "", errGone)
		jack.stalled.Store(false)
		expect(t, s, "jack", nil)
	})
}

func TestTheHardwareIsNotSeizedWhileTheSoundServerRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, hardware := &socket{name: "server"}, &socket{name: "hardware"}
		server.plugged.Store(true)
		hardware.plugged.Store(true)
		s := open(silence, []driver{server.play, hardware.play})
		defer s.Close()
		expect(t, s, "server", nil)
		server.plugged.Store(false)
		expect(t, s, "", errGone)

		serverless := open(silence, []driver{server.play, hardware.play})
		defer serverless.Close()
		expect(t, serverless, "hardware", nil)
	})
}

func TestASlowDeviceIsNoTroubleAtFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(silence, []driver{func(ctx context.Context, _ Source, _ func(string)) error {
			<-ctx.Done()
			return ctx.Err()
		}})
		defer s.Close()
		expect(t, s, "", nil)
		time.Sleep(5 * time.Second)
		expect(t, s, "", errNone)
	})
}

func TestAServerBuildSaysThatItHasNoSound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(silence, []driver{func(context.Context, Source, func(string)) error { return errors.ErrUnsupported }})
		defer s.Close()
		synctest.Wait()
		if _, err := s.Status(); err == nil || !strings.Contains(err.Error(), "desktop build") {
			t.Errorf("got %v", err)
		}
	})
}
