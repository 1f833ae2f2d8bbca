//go:build !windows

package crash

import (
	"os/exec"
	"runtime"
)

// Alert shows the message in the desktop's own dialog, since graphics may be just
// what failed. Linux promises none, so there it may fall to the game's window.
func Alert(message string, window func(title, text string) error) error {
	if runtime.GOOS == "darwin" {
		// As an argument, the message cannot be taken for script.
		return exec.Command("/usr/bin/osascript", "-e", "on run argv",
			"-e", `display alert "Shoal" message (item 1 of argv) as critical`, "-e", "end run", message).Run()
	}
	if show("zenity", "--error", "--no-markup", "--title=Shoal", "--text="+message) ||
		show("kdialog", "--title", "Shoal", "--error", message) {
		return nil
	}
	err := window("Shoal", message)
	if err == nil || show("notify-send", "--urgency=critical", "Shoal", message) || show("xmessage", "-center", "-title", "Shoal", message) {
		return nil
	}
	return err
}

// show reports whether the program is installed. Its exit code does not tell a
// dialog that was dismissed from one that never opened.
func show(program string, args ...string) bool {
	dialog := exec.Command(program, args...)
	if dialog.Start() != nil {
		return false
	}
	_ = dialog.Wait()
	return true
}
