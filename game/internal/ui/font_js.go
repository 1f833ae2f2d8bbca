package ui

import "shoal/internal/browser"

// builtinFont is the desktop's without its Japanese, which a page leaves to the system's fonts.
func builtinFont() []byte { return browser.Bytes(browser.Loader().Get("font")) }
