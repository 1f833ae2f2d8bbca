package crash_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"shoal/internal/crash"
)

// TestMain lets the test binary stand in for the game and for its witness, which
// writes to a file what it would have told the player.
func TestMain(m *testing.M) {
	home, fate := os.Getenv("CRASH_HOME"), os.Getenv("CRASH_FATE")
	switch {
	case fate == "":
		m.Run()
	case slices.Contains(os.Args, "witness"):
		if story, ok := crash.Witness(os.Stdin, home, "shoal 9.8.7"); ok {
			_ = os.WriteFile(os.Getenv("CRASH_TOLD"), fmt.Append(nil, os.Args[2:], story), 0o600)
		}
	default:
		_ = crash.Watch([]string{"witness"}, func() error {
			switch fate {
			case "panic":
				panic("the clam is stuck")
			case "fail":
				return errors.New("there is no display")
			}
			return nil
		})
	}
}

// play returns what the player was told. With no arguments it is a double click.
func play(t *testing.T, home, fate string, args ...string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	scratch := t.TempDir()
	told := filepath.Join(scratch, "told")
	game := exec.Command(self, args...)
	game.Env = append(os.Environ(), "CRASH_HOME="+home, "CRASH_FATE="+fate, "CRASH_TOLD="+told,
		"TMPDIR="+scratch, "TMP="+scratch, "GORACE=atexit_sleep_ms=0")
	// The witness shares standard error, or the game waits for it, so it is done too.
	if out, err := game.CombinedOutput(); (err != nil) != (fate == "panic") {
		t.Fatalf("%v: %s", err, out)
	}
	story, _ := os.ReadFile(told)
	return string(story)
}

func wantReport(t *testing.T, story string, parts ...string) {
	t.Helper()
	_, path, _ := strings.Cut(story, "saved in ")
	report, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("the player was told %q: %v", story, err)
	}
	for _, part := range parts {
		if !strings.Contains(string(report), part) {
			t.Errorf("%q is not in the report:\n%s", part, report)
		}
	}
}

func TestACrashLeavesAReportAndSaysWhere(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	story := play(t, home, "panic", "--some-flag")
	if !strings.HasPrefix(story, "[]Shoal has crashed") || !strings.Contains(story, home) {
		t.Errorf("the player was told %q", story)
	}
	wantReport(t, story, "shoal 9.8.7", "the clam is stuck", "crash_test.go")
}

func TestAReportIsSavedEvenWithNoHome(t *testing.T) {
	wantReport(t, play(t, filepath.Join("crash_test.go", "home"), "panic", "--some-flag"), "the clam is stuck")
}

func TestAFailureIsShownOnlyToAPlayerWhoDoubleClicked(t *testing.T) {
	story := play(t, t.TempDir(), "fail")
	if !strings.HasPrefix(story, "[--alert]Shoal had to stop: there is no display.") {
		t.Errorf("the player was told %q", story)
	}
	wantReport(t, story, "there is no display")
	if story := play(t, t.TempDir(), "fail", "--some-flag"); story != "" {
		t.Errorf("a script was told %q", story)
	}
}

func TestAGameThatEndsWellLeavesNothing(t *testing.T) {
	home := t.TempDir()
	story := play(t, home, "end")
	if files, _ := os.ReadDir(home); story != "" || len(files) > 0 {
		t.Errorf("the player was told %q, and left with %v", story, files)
	}
}
