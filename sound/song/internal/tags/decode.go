//go:build !js

package tags

import (
	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding/charmap"
)

// decode uses the character set that the library detects. The default is Windows-1252.
func decode(text []byte) string {
	set, _ := lookup.LookupEncoding(chardet.Detect(text).Encoding)
	if set == nil {
		set = charmap.Windows1252
	}
	text, _ = set.NewDecoder().Bytes(text) // a decoder replaces what it cannot read
	return string(text)
}
