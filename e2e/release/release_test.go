//go:build e2e && linux

// Package release plays Shoal as somebody who was handed it would: out of an
// archive, or from a clone, as an ordinary user.
package release

import (
	"bytes"
	"debug/elf"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

const (
	desktopTarget  = "linux-" + runtime.GOARCH
	headlessTarget = "headless-linux-" + runtime.GOARCH
)

// sh runs a script that needs no machine of its own, with args as $1 and on.
func sh(t *testing.T, dir, script string, args ...string) string {
	t.Helper()
	cmd := exec.Command("bash", append([]string{"-eo", "pipefail", "-c", script, "sh"}, args...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func build(t *testing.T, tree string) (dist string) {
	t.Helper()
	dist = t.TempDir()
	sh(t, tree, `go run ./build -o "$@"`, dist, desktopTarget, headlessTarget)
	return dist
}

func unpack(t *testing.T, dist, target string) string {
	t.Helper()
	dir := publicFolder(t)
	sh(t, dir, `tar -xf "$1"`, filepath.Join(dist, "shoal-"+target+".tar.gz"))
	return dir
}

func TestTheLinuxRelease(t *testing.T) {
	t.Parallel()
	dist := build(t, rig.Root(t))
	desktop := filepath.Join(unpack(t, dist, desktopTarget), "shoal")
	binary := filepath.Join(desktop, "shoal")

	for name, test := range map[string]func(*testing.T){
		"plays":                       func(t *testing.T) { play(t, binary) },
		"has its papers":              func(t *testing.T) { checkPapers(t, dist, desktop) },
		"is the same built elsewhere": func(t *testing.T) { rebuild(t, dist) },
		"serves from an empty chroot": func(t *testing.T) { serveConfined(t, unpack(t, dist, headlessTarget)) },
		"needs no display for a bot":  func(t *testing.T) { runWithNoDisplay(t, binary) },
		"tells why it cannot start":   func(t *testing.T) { doubleClickWithNoDisplay(t, binary) },
		"tells of a crash":            func(t *testing.T) { doubleClickAndCrash(t, binary) },
	} {
		t.Run(name, test)
	}
}

func TestACloneInstallsTheWholeGame(t *testing.T) {
	t.Parallel()
	bin := publicFolder(t)
	sh(t, t.TempDir(), `git clone -q "$1" shoal && cd shoal
		CGO_ENABLED=0 GOBIN="$2" go run ./build install && rm -rf "$PWD"`, rig.Root(t), bin)
	cmd := exec.Command(filepath.Join(bin, "shoal"), "bot", "--no-public", "--home", t.TempDir(), "--web", "127.0.0.1:7274")
	cmd.Dir = bin // where it finds no source to compile the page from
	m := rig.Isolated(t)
	bot := m.StartCmd(cmd)
	wantPage(t, m, "127.0.0.1:7274")
	bot.Stop()
	play(t, filepath.Join(bin, "shoal"))
}

func checkPapers(t *testing.T, dist, folder string) {
	if checked := sh(t, dist, "sha256sum --check --strict SHA256SUMS"); strings.Count(checked, ": OK") != 2 {
		t.Errorf("SHA256SUMS covers\n%s", checked)
	}
	sh(t, folder, "desktop-file-validate shoal.desktop && test -s shoal.png")

	want := []string{"The Shoal authors", "\ngo/LICENSE", "M+ FONTS"}
	// The binary's own list of its modules is a second opinion on what is linked in.
	for line := range strings.Lines(sh(t, folder, "go version -m shoal")) {
		if f := strings.Fields(line); f[0] == "dep" {
			want = append(want, "\n"+f[1]+"@"+f[2]+"/")
		}
	}
	licences := read(t, folder, "LICENSES.txt")
	if committed := sh(t, rig.Root(t), "git show HEAD:assets/LICENSES.txt"); committed != string(licences) {
		t.Error("assets/LICENSES.txt was out of date: commit it as the build has now written it")
	}
	// The LGPL's promise, by the steps that LICENSES.txt gives.
	sh(t, t.TempDir(), `unzip -q "$1/shoal-source.zip" && cd shoal && go mod edit -replace github.com/tphakala/go-aac=../library
		CGO_ENABLED=0 go build -trimpath -o /dev/null . && GOOS=js GOARCH=wasm go list -deps ./page`, dist)
	if bytes.Contains(licences, []byte("\ngo/../")) {
		t.Error("LICENSES.txt has a path of the machine that built it")
	}
	for _, part := range want {
		if !bytes.Contains(licences, []byte(part)) {
			t.Errorf("LICENSES.txt lacks %q", part)
		}
	}
}

func rebuild(t *testing.T, dist string) {
	tree := t.TempDir()
	sh(t, rig.Root(t), `git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read | tar -xm -C "$1"`, tree)
	if first, second := read(t, dist, "SHA256SUMS"), read(t, build(t, tree), "SHA256SUMS"); !bytes.Equal(first, second) {
		t.Errorf("one build gave\n%sand another\n%s", first, second)
	}
}

func serveConfined(t *testing.T, folder string) {
	root := filepath.Join(folder, "shoal-headless")
	binary, err := elf.NewFile(bytes.NewReader(read(t, root, "shoal")))
	if err != nil || binary.Section(".interp") != nil || binary.Section(".dynamic") != nil {
		t.Fatalf("it is not a static program (%v)", err)
	}
	m := rig.Isolated(t)
	confined := func(args ...string) *rig.Process {
		cmd := asNobody("/shoal", args...)
		cmd.Dir, cmd.SysProcAttr.Chroot = "/", root
		return m.StartCmd(cmd)
	}
	const address = "127.0.0.1:7273"
	server := confined("serve", "--listen", address)
	m.AwaitPort(address)
	ann := m.Bot("--no-lan", "--server", address)
	wantPage(t, m, address) // with no source or Go beside it
	bob := confined("bot", "--no-public", "--no-lan", "--name", "Bob", ann.Code())
	if name := ann.Await("joined").Name; name != "Bob" {
		t.Errorf("%s joined", name)
	}
	bob.Stop()
	server.Stop()
}

// wantPage requires the server at an address to have the compiled game.
func wantPage(t *testing.T, m *rig.Machine, address string) {
	t.Helper()
	m.AwaitPort(address)
	var c net.Conn
	var err error
	if m.Do(func() { c, err = net.Dial("tcp", address) }); err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	fmt.Fprint(c, "GET /shoal.wasm.gzip HTTP/1.0\r\n\r\n")
	if answer, _ := io.ReadAll(c); len(answer) < 1<<20 {
		t.Errorf("for the game it sent %.200q", answer)
	}
}
