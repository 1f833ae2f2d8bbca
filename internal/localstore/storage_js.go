package localstore

import (
	"syscall/js"

	"shoal/internal/browser"
)

// Local is the browser's localStorage. Its methods throw where a site may store nothing.
type Local struct{}

func local() js.Value { return js.Global().Get("localStorage") }

// Get returns an item.
func (Local) Get(name string) (string, bool) {
	if text := local().Call("getItem", name); !text.IsNull() {
		return text.String(), true
	}
	return "", false
}

// Set fails when the site's share of the disk is full.
func (Local) Set(name, text string) error {
	return browser.Try(func() { local().Call("setItem", name, text) })
}

// Remove deletes an item.
func (Local) Remove(name string) { local().Call("removeItem", name) }

// Names lists the items.
func (Local) Names() (names []string) {
	for i := range local().Length() {
		names = append(names, local().Call("key", i).String())
	}
	return names
}
