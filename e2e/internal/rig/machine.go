//go:build e2e && linux

// Package rig runs the real binary on machines made of network namespaces.
//
//	m := rig.Isolated(t)
//	ann := m.Bot()
//	bob := m.Bot(ann.Code())
//	ann.Await("joined", rig.About(bob.ID()))
//
// Nothing in a namespace can reach outside the test. Namespaces have no name and
// processes die with the thread that started them, so nothing is left behind
// even if the test is killed. It needs root, iproute2 and nftables. Whatever goes
// wrong fails the test, which then shows what each process wrote.
package rig

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Patience is how long anything is awaited. It is meant for a loaded machine:
// how fast things happen is for benchmarks to say.
const Patience = 45 * time.Second

// The main thread can never end, so it must not be the one that holds a namespace.
func init() { runtime.LockOSThread() }

// A Machine is a network namespace, held by a thread that lives inside it.
type Machine struct {
	t         testing.TB
	name      string
	namespace string // its path under /proc
	work      chan func()
	env       []string
	adapters  int
}

// Isolated returns a machine that has only loopback.
func Isolated(t testing.TB) *Machine { return newMachine(t, "machine") }

func newMachine(t testing.TB, name string) *Machine {
	t.Helper()
	m := &Machine{t: t, name: name, work: make(chan func())}
	m.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LANG=C.UTF-8", "SHOAL_NO_PUBLIC=true"}
	entered := make(chan error)
	go func() {
		runtime.LockOSThread() // Never unlocked, so the thread ends with the goroutine.
		m.namespace = fmt.Sprintf("/proc/%d/task/%d/ns/net", os.Getpid(), unix.Gettid())
		entered <- unix.Unshare(unix.CLONE_NEWNET)
		for f := range m.work {
			f()
		}
	}()
	t.Cleanup(func() { close(m.work) })
	if err := <-entered; err != nil {
		lacking(t, "needs root, to make a network namespace (%v)", err)
	}
	// Checking that an IPv6 address is unique would keep it from use for a second.
	m.sysctl("ipv6/conf/default/accept_dad", "0")
	m.ip("link set lo up")
	return m
}

// Do calls f inside the machine: a socket that f itself opens belongs there, and
// can then be used from anywhere. f must not end the test.
func (m *Machine) Do(f func()) {
	done := make(chan struct{})
	m.work <- func() {
		defer close(done)
		f()
	}
	<-done
}

// Setenv sets a variable for the processes that start from now on. They inherit
// only PATH, and have a HOME of the machine's own.
func (m *Machine) Setenv(name, value string) { m.env = append(m.env, name+"="+value) }

// Run runs a program to its end, which must be a success, and returns its standard output.
func (m *Machine) Run(program string, args ...string) string {
	m.t.Helper()
	return m.run(exec.Command(program, args...))
}

func (m *Machine) run(cmd *exec.Cmd) string {
	m.t.Helper()
	p := m.launch(cmd)
	defer p.Kill()
	if code := p.Wait(); code != 0 {
		m.t.Fatalf("%s exited with %d:\n%s", p, code, p.Stderr())
	}
	return p.Stdout()
}

// AwaitPort waits until a TCP address, such as "127.0.0.1:80", answers this machine.
func (m *Machine) AwaitPort(address string) {
	m.t.Helper()
	Eventually(m.t, address+" to answer", func() (open bool) {
		m.Do(func() {
			if c, err := net.DialTimeout("tcp", address, time.Second); err == nil {
				open = c.Close() == nil
			}
		})
		return open
	})
}

// Eventually waits until done returns true.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", Patience, what)
		}
	}
}

// ip runs commands of iproute2, one a line.
func (m *Machine) ip(format string, args ...any) {
	m.t.Helper()
	m.script(fmt.Sprintf(format, args...), "ip", "-batch", "-")
}

func (m *Machine) nft(format string, args ...any) {
	m.t.Helper()
	m.script(fmt.Sprintf(format, args...), "nft", "-f", "-")
}

func (m *Machine) script(text, program string, args ...string) {
	m.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Stdin = strings.NewReader(text + "\n")
	m.run(cmd)
}

func (m *Machine) sysctl(name, value string) {
	m.t.Helper()
	var err error
	m.Do(func() { err = os.WriteFile("/proc/sys/net/"+name, []byte(value), 0o600) })
	check(m.t, err)
}

// lacking fails a test for want of something, but only leaves out a benchmark.
func lacking(t testing.TB, format string, args ...any) {
	t.Helper()
	if _, benchmark := t.(*testing.B); benchmark {
		t.Skipf(format, args...)
	}
	t.Fatalf(format, args...)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
