//go:build e2e && linux

package rig

import (
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// Conditions are what a line does to the frames that cross it.
type Conditions struct {
	Delay  time.Duration // each way
	Jitter time.Duration // up to this much more or less; frames keep their order
	Loss   float64       // each way, from 0 to 1
	Upload int           // bits a second, behind a one-second queue; 0 is unlimited
}

// A Line is a cable whose frames pass through the test, between two TAP
// devices, because not every kernel has netem.
type Line struct {
	conditions atomic.Pointer[Conditions]
	cut        atomic.Bool
	watch      atomic.Pointer[func(frame []byte)]
}

// Set changes the line's conditions, which start out perfect.
func (l *Line) Set(c Conditions) { l.conditions.Store(&c) }

// Cut makes the line lose everything, and tells nobody.
func (l *Line) Cut() { l.cut.Store(true) }

// Heal undoes Cut.
func (l *Line) Heal() { l.cut.Store(false) }

// Watch shows see each Ethernet frame that comes down the line from now on.
func (l *Line) Watch(see func(frame []byte)) { l.watch.Store(&see) }

func newLine(home *Machine, homeDevice string, world *Machine, worldDevice string) *Line {
	home.t.Helper()
	l := &Line{}
	l.Set(Conditions{})
	near, far := home.tap(homeDevice), world.tap(worldDevice)
	var carrying sync.WaitGroup
	carrying.Go(func() { l.carry(near, far, true) })
	carrying.Go(func() { l.carry(far, near, false) })
	home.t.Cleanup(func() {
		_, _ = near.Close(), far.Close()
		carrying.Wait()
	})
	return l
}

// carry moves frames one way until from is closed.
func (l *Line) carry(from, to *os.File, upward bool) {
	type frame struct {
		bytes []byte
		due   time.Time
	}
	inFlight := make(chan frame, 1<<14)
	var delivering sync.WaitGroup
	defer delivering.Wait()
	defer close(inFlight)
	delivering.Go(func() {
		for f := range inFlight {
			time.Sleep(time.Until(f.due))
			if see := l.watch.Load(); see != nil && !upward {
				(*see)(f.bytes)
			}
			_, _ = to.Write(f.bytes) // A device that is down loses frames, as it should.
		}
	})

	var busyUntil time.Time
	for {
		bytes := make([]byte, 1600)
		n, err := from.Read(bytes)
		if err != nil {
			return
		}
		c, sent := l.conditions.Load(), time.Now()
		if l.cut.Load() || rand.Float64() < c.Loss {
			continue
		}
		if upward && c.Upload > 0 {
			queued := max(0, busyUntil.Sub(sent))
			if queued > time.Second {
				continue
			}
			busyUntil = sent.Add(queued + time.Duration(8*n)*time.Second/time.Duration(c.Upload))
			sent = busyUntil
		}
		inFlight <- frame{bytes[:n], sent.Add(c.Delay - c.Jitter + rand.N(2*c.Jitter+1))}
	}
}

// tap makes an Ethernet device whose other end is the file.
func (m *Machine) tap(name string) *os.File {
	m.t.Helper()
	request, err := unix.NewIfreq(name)
	check(m.t, err)
	request.SetUint16(unix.IFF_TAP | unix.IFF_NO_PI)
	var fd int
	m.Do(func() { fd, err = unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0) })
	check(m.t, err)
	check(m.t, unix.IoctlIfreq(fd, unix.TUNSETIFF, request))
	return os.NewFile(uintptr(fd), name)
}
