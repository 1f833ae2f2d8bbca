//go:build e2e && linux

package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A Process is a running program and its children. It is killed when the test ends.
type Process struct {
	machine        *Machine
	cmd            *exec.Cmd
	stdout, stderr transcript
	exited         chan struct{}
	killed         sync.Once
}

// Start starts a program.
func (m *Machine) Start(program string, args ...string) *Process {
	m.t.Helper()
	return m.StartCmd(exec.Command(program, args...))
}

// StartCmd starts a command that needs more said of it, such as a folder or a
// user. Its Env is added to the machine's.
func (m *Machine) StartCmd(cmd *exec.Cmd) *Process {
	m.t.Helper()
	p := m.launch(cmd)
	m.t.Cleanup(func() {
		p.Kill()
		if m.t.Failed() {
			m.t.Logf("%s wrote:\n%s", p, lastLines(p.Stdout()+p.Stderr(), 60))
		}
	})
	return p
}

func (m *Machine) launch(cmd *exec.Cmd) *Process {
	m.t.Helper()
	p := &Process{machine: m, cmd: cmd, exited: make(chan struct{})}
	cmd.Env = append(append([]string{}, m.env...), cmd.Env...)
	if cmd.Stdout == nil {
		cmd.Stdout = &p.stdout
	}
	cmd.Stderr = &p.stderr
	cmd.WaitDelay = time.Second // A child that lingers must not hold up Wait.
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Pdeathsig = true, syscall.SIGKILL
	var err error
	m.Do(func() { err = cmd.Start() })
	if errors.Is(err, exec.ErrNotFound) {
		lacking(m.t, "needs %s, which e2e/install.sh installs", cmd.Args[0])
	}
	check(m.t, err)
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // ProcessState has the outcome.
	}()
	return p
}

func (p *Process) String() string {
	return fmt.Sprintf("[%s: %s %s]", p.machine.name, filepath.Base(p.cmd.Path), strings.Join(p.cmd.Args[1:], " "))
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Stdout returns what it has written to standard output so far.
func (p *Process) Stdout() string { return p.stdout.String() }

// Stderr returns what it has written to standard error so far.
func (p *Process) Stderr() string { return p.stderr.String() }

// Running reports whether it has yet to exit.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// Wait waits for it to exit, and returns its exit code, or -1 if a signal ended it.
func (p *Process) Wait() int {
	p.machine.t.Helper()
	return p.WaitWithin(Patience)
}

// WaitWithin is Wait for what may take longer than Patience.
func (p *Process) WaitWithin(limit time.Duration) int {
	p.machine.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(limit):
		p.machine.t.Fatalf("waited %v for %s to exit", limit, p)
	}
	return p.cmd.ProcessState.ExitCode()
}

// Signal sends a signal to the process alone.
func (p *Process) Signal(s os.Signal) {
	p.machine.t.Helper()
	check(p.machine.t, p.cmd.Process.Signal(s))
}

// Stop sends SIGTERM, and requires an exit code of 0.
func (p *Process) Stop() {
	p.machine.t.Helper()
	p.Signal(syscall.SIGTERM)
	if code := p.Wait(); code != 0 {
		p.machine.t.Fatalf("%s exited with %d on SIGTERM", p, code)
	}
}

// Kill ends it and its children without warning, as a crash would.
func (p *Process) Kill() {
	p.killed.Do(func() { _ = syscall.Kill(-p.PID(), syscall.SIGKILL) })
	<-p.exited
}

// Freeze suspends it, as a laptop's sleep would.
func (p *Process) Freeze() { p.Signal(syscall.SIGSTOP) }

// Wake undoes Freeze.
func (p *Process) Wake() { p.Signal(syscall.SIGCONT) }

// A transcript can be read while it is being written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func lastLines(text string, n int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}
