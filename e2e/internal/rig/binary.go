//go:build e2e && linux

package rig

import (
	"encoding/json"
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

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

// Binary returns the path of shoal, built once from the working tree.
func Binary(t testing.TB) string {
	t.Helper()
	return once(t, "shoal", func(path string) { goBuild(t, path) })
}

// Altered returns the path of a headless shoal, built once from the working tree
// with one text in one of its files replaced.
func Altered(t testing.TB, name, file, was, now string) string {
	t.Helper()
	return once(t, "shoal-"+name, func(path string) {
		file, folder := filepath.Join(Root(t), file), t.TempDir()
		text, err := os.ReadFile(file)
		check(t, err)
		if n := strings.Count(string(text), was); n != 1 {
			t.Fatalf("%s has %q %d times", file, was, n)
		}
		altered, overlay := filepath.Join(folder, "altered.go"), filepath.Join(folder, "overlay.json")
		check(t, os.WriteFile(altered, []byte(strings.Replace(string(text), was, now, 1)), 0o600))
		plan, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{file: altered}})
		check(t, err)
		check(t, os.WriteFile(overlay, plan, 0o600))
		goBuild(t, path, "-tags", "headless", "-overlay", overlay)
	})
}

var built sync.Map // the names of the binaries that this process has brought up to date

// once keeps what build makes in the tree, where Go will not link it again until
// something changes. The lock is against other tests, of this package or another.
func once(t testing.TB, name string, build func(path string)) string {
	t.Helper()
	path := filepath.Join(Root(t), "e2e", ".bin", name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	lock := flock.New(path + ".lock")
	check(t, lock.Lock())
	defer func() { _ = lock.Unlock() }()
	if _, done := built.Load(name); !done {
		build(path)
		built.Store(name, true)
	}
	return path
}

func goBuild(t testing.TB, path string, flags ...string) {
	t.Helper()
	cmd := exec.Command("go", append([]string{"build", "-o", path}, flags...)...)
	cmd.Dir, cmd.Env = Root(t), append(os.Environ(), "CGO_ENABLED=0")
	succeed(t, cmd)
}

// Shoal starts the binary with just these arguments.
func (m *Machine) Shoal(args ...string) *Process {
	m.t.Helper()
	return m.Start(Binary(m.t), args...)
}
