package tags

import (
	"cmp"
	"strings"
	"syscall/js"

	"shoal/internal/browser"
)

var usualCharset = map[string]string{
	"ru": "windows-1251", "uk": "windows-1251", "bg": "windows-1251", "pl": "windows-1250", "cs": "windows-1250",
	"el": "windows-1253", "tr": "windows-1254", "he": "windows-1255", "ar": "windows-1256", "th": "windows-874",
	"ja": "shift_jis", "ko": "euc-kr", "zh": "gb18030", "zh-TW": "big5",
}

// decode has the browser read text in the usual character set of its own language.
// The desktop's detector and its tables would add half a megabyte to the page.
func decode(text []byte) string {
	locale := js.Global().Get("navigator").Get("language").String()
	language, _, _ := strings.Cut(locale, "-")
	charset := cmp.Or(usualCharset[locale], usualCharset[language], "windows-1252")
	return js.Global().Get("TextDecoder").New(charset).Call("decode", browser.Array(text)).String()
}
