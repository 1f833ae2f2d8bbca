package invite

import (
	"syscall/js"

	"shoal/internal/browser"
)

// stretch has a worker do the hashing, in a second copy of this program. The
// page's own thread would stall for a second, and then keep the 64 MiB, since
// WebAssembly's memory never shrinks.
func (c Code) stretch() []byte {
	if browser.InWorker() {
		stretched := c.hash()
		js.Global().Call("postMessage", browser.Array(stretched))
		return stretched
	}
	result, err := browser.Await(browser.Loader().Call("stretch", c.words))
	if err != nil {
		panic(err) // The loader has told the player, and no room can be reached without it.
	}
	return browser.Bytes(result)
}
