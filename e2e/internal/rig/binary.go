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
	"testing"

	"github.com/gofrs/flock"
)

// Root returns the top folder of the repository.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	check(t, err)
	return dir
}

// Binary returns the path of shoal, built once from the working tree.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	check(t, err)
	return path
}

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

// build keeps its result in the tree, where Go will not link it again until
// something changes. The lock is against the tests of other packages.
var build = sync.OnceValues(func() (string, error) {
	dir, err := root()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "e2e", ".bin", "shoal")
	lock := flock.New(path + ".lock")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), lock.Lock()); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	cmd := exec.Command("go", "build", "-o", path, ".")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
})

// Shoal starts the binary with just these arguments.
func (m *Machine) Shoal(args ...string) *Process {
	m.t.Helper()
	return m.Start(Binary(m.t), args...)
}
