//go:build windows || darwin

package clipboard

import (
	"os"

	"github.com/atotto/clipboard"
)

// A Clipboard is the desktop's. Its zero value is ready to use.
type Clipboard struct{}

// Read returns the text on the clipboard.
func (*Clipboard) Read() (string, error) {
	useUTF8()
	return clipboard.ReadAll()
}

// Write puts text on the clipboard.
func (*Clipboard) Write(text string) error {
	useUTF8()
	return clipboard.WriteAll(text)
}

// Close does nothing: the system keeps what was copied.
func (*Clipboard) Close() {}

// useUTF8 is for macOS, where the library runs pbcopy and pbpaste. An app that was
// double-clicked has no locale, and they would take its text for Mac OS Roman.
func useUTF8() {
	for _, name := range []string{"LANG", "LC_CTYPE", "LC_ALL"} {
		_ = os.Setenv(name, "en_US.UTF-8") // Only an invalid name fails.
	}
}
