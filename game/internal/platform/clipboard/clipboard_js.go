package clipboard

import (
	"errors"

	"shoal/internal/browser"
	"shoal/internal/lang"
)

// A Clipboard is the browser's. Its zero value is ready to use.
type Clipboard struct{}

// Read always fails: a page is told what was copied only when the player pastes into a field.
func (*Clipboard) Read() (string, error) { return "", errors.ErrUnsupported }

// Write puts text on the clipboard. A browser allows that just after a click or a touch.
func (*Clipboard) Write(text string) error {
	if !browser.Loader().Call("copy", text).Bool() {
		return lang.Errorf("the browser does not let this page copy")
	}
	return nil
}

// Close does nothing: the system keeps what was copied.
func (*Clipboard) Close() {}
