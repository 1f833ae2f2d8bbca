package crash

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"shoal/internal/folder"
	"shoal/internal/lang"
)

// mostBytes holds the stacks of thousands of goroutines.
const mostBytes = 4 << 20

// Witness waits for the game to end. If it ended badly, Witness saves a report in
// home, or if that is empty the system's usual folder, and returns what to tell
// the player.
func Witness(game io.Reader, home, version string) (message string, ok bool) {
	output, _ := io.ReadAll(io.LimitReader(game, mostBytes)) // Even part of it is worth having.
	_, _ = io.Copy(io.Discard, game)
	if len(output) == 0 {
		return "", false
	}
	message = lang.T("Shoal has crashed. Start it again and, if you were in a room, press Rejoin.")
	if cause, failed := strings.CutPrefix(string(output), failureMark); failed {
		message = lang.T("Shoal had to stop: %s.", strings.TrimSuffix(cause, "."))
	}
	report := fmt.Appendf(nil, "%s\n%s %s/%s\n%s\n\n%s\n",
		version, runtime.Version(), runtime.GOOS, runtime.GOARCH, time.Now().Format(time.RFC3339), output)
	path, err := save(home, report)
	if err != nil {
		path, err = saveAnywhere(report)
	}
	if err != nil {
		return message + " " + lang.T("No report could be saved (%v).", err), true
	}
	return message + " " + lang.T("A report is saved in %s", path), true
}

// save replaces the last report, so that reports never pile up.
func save(home string, report []byte) (string, error) {
	home, err := folder.Home(home)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(home, 0o700); err != nil {
		return "", err
	}
	path := filepath.Join(home, "crash-report.txt")
	return path, os.WriteFile(path, report, 0o600)
}

func saveAnywhere(report []byte) (string, error) {
	f, err := os.CreateTemp("", "shoal-crash-report-*.txt")
	if err != nil {
		return "", err
	}
	_, err = f.Write(report)
	return f.Name(), errors.Join(err, f.Close())
}
