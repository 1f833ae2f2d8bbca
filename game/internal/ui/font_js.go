package ui

import "shoal/internal/browser"

// builtinFont is the common part of the desktop's. A page leaves the rest to the system's fonts.
func builtinFont() []byte { return browser.Bytes(browser.Loader().Get("font")) }
