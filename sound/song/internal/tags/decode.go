//go:build !js

package tags

import (
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding/charmap"
)

func decode(text []byte, charset string) string {
	set, _ := lookup.LookupEncoding(charset)
	if set == nil {
		set = charmap.Windows1252
	}
	text, _ = set.NewDecoder().Bytes(text) // a decoder replaces what it cannot read
	return string(text)
}
