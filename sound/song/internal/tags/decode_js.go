package tags

import (
	"strings"
	"syscall/js"

	"shoal/internal/browser"
)

// labels has the browser's name for each character set that it does not know by the detector's.
var labels = strings.NewReplacer("MacCyrillic", "x-mac-cyrillic", "CP932", "windows-31j", "CP949", "windows-949")

// decode uses the browser's tables, which would add half a megabyte to the page.
func decode(text []byte, charset string) string {
	decoders := js.Global().Get("TextDecoder")
	decoder := decoders.New("windows-1252")
	_ = browser.Try(func() { decoder = decoders.New(labels.Replace(charset)) })
	return decoder.Call("decode", browser.Array(text)).String()
}
