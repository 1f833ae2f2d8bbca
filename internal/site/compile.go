package site

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const gamePackage = "./page"

// Packages are what the page is made from, for the sake of their licences.
var Packages = []string{gamePackage, fontPackage}

// inlined are the packages that run at every sample or vertex of play. Inlining adds a tenth
// to what each phone downloads, so the other packages are compiled without it.
var inlined = []string{
	"internal/runtime/...", "internal/abi", "internal/byteorder", "internal/sync", "sync/...", "syscall/js",
	"math", "math/bits", "math/cmplx", "encoding/binary", "golang.org/x/crypto/argon2", "gonum.org/v1/gonum/dsp/...",
	"shoal/sound", "shoal/sound/internal/...", "shoal/game/internal/pond", "shoal/game/internal/paint",
}

// env makes the go command compile for a browser, and the same bytes on any machine.
var env = []string{
	"GOOS=js", "GOARCH=wasm", "GOWASM=", "CGO_ENABLED=0", "GOWORK=off",
	"GOFLAGS=-trimpath -buildvcs=false -gcflags=all=-l -gcflags=" + strings.Join(inlined, "= -gcflags=") + "=",
}

// findSource returns the clone that this binary was built from, or is in, or was started in.
func findSource() (root string, ok bool) {
	_, thisFile, _, _ := runtime.Caller(0) // not a real path after -trimpath
	program, _ := os.Executable()
	here, _ := os.Getwd()
	for _, dir := range []string{thisFile, program, here} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, Folder, "loader.js")); err == nil {
				return dir, true
			}
		}
	}
	return "", false
}

// Compile returns the files that the go command makes of the clone at root. It
// keeps its work in the folder scratch, where a second call finds it and is quick.
func Compile(ctx context.Context, root, scratch string, progress func(float64)) (Files, error) {
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(scratch, "lock")) // against a second copy of the game
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return nil, err
	}
	defer func() { _ = lock.Unlock() }()

	tool := goTool{ctx: ctx, root: root}
	game, err := tool.game(filepath.Join(scratch, "shoal.wasm"), progress)
	if err != nil {
		return nil, err
	}
	script, err := tool.read(filepath.Join("lib", "wasm", runtimeFile), "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	font, err := tool.read(fontSource, "list", "-f", "{{.Dir}}", fontPackage)
	if err != nil {
		return nil, err
	}
	if font, err = subset(font); err != nil {
		return nil, err
	}
	source, err := tool.source()
	return Files{gameFile: game, runtimeFile: script, fontFile: compress(font), SourceFile: source}, err
}

// A goTool is the go command, in a clone.
type goTool struct {
	ctx  context.Context
	root string
	env  []string // overrides the package's
}

// game builds the program at path, and returns it compressed.
func (g goTool) game(path string, progress func(float64)) ([]byte, error) {
	stale, err := g.run(nil, "list", "-deps", "-f", "{{if .Stale}}.{{end}}", gamePackage)
	if err != nil {
		return nil, err
	}
	const afterwards = 10 // linking and compressing take about as long as that many packages
	done, all := 0, strings.Count(stale, ".")+afterwards
	began := func() {
		done++
		progress(min(1, float64(done)/float64(all)))
	}
	if _, err := g.run(began, "build", "-v", "-ldflags", "-s -w", "-o", path, gamePackage); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// Compressing takes seconds, so the result is kept too.
	if kept, err := os.ReadFile(path + ".gz"); err == nil && packs(kept, program) {
		return kept, nil
	}
	packed := compress(program)
	return packed, os.WriteFile(path+".gz", packed, 0o600)
}

// read returns a file in the folder that the go command prints.
func (g goTool) read(name string, args ...string) ([]byte, error) {
	folder, err := g.run(nil, args...)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(folder, name))
}

// run returns what the go command prints. It calls began, if that is not nil,
// for each package that go build -v names.
func (g goTool) run(began func(), args ...string) (string, error) {
	var out, complaints strings.Builder
	cmd := exec.CommandContext(g.ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stdout = g.root, slices.Concat(os.Environ(), env, g.env), &out
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", err
	}
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if began != nil && !strings.Contains(lines.Text(), " ") {
			began()
		} else {
			complaints.WriteString("\n" + lines.Text())
		}
	}
	if err := cmd.Wait(); err != nil {
		return "", fmt.Errorf("go %s: %w%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(out.String()), nil
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, 8) // 9 takes twice as long, to save a thousandth
	_, _ = w.Write(data)                    // A buffer takes everything.
	_ = w.Close()
	return packed.Bytes()
}

// packs reports whether a gzip ends with the checksum and the length of data.
func packs(gz, data []byte) bool {
	trailer := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
	return bytes.HasSuffix(gz, binary.LittleEndian.AppendUint32(trailer, uint32(len(data))))
}
