package songs

import (
	"net/url"
	"syscall/js"

	"shoal/internal/browser"
)

// saveFile hands a file to the browser as a download, and says where.
func saveFile(name string, content []byte) (place string, err error) {
	return name, browser.Try(func() {
		link := js.Global().Get("document").Call("createElement", "a")
		link.Set("href", "data:audio/x-mpegurl;charset=utf-8,"+url.PathEscape(string(content)))
		link.Set("download", name)
		link.Call("click")
	})
}
