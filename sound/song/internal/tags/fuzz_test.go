package tags

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"shoal/sound/song/internal/media"
)

func FuzzTags(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x00\x02\x00\x00\x00\x0a\x00\x00\x00TITLE=Caf\xe9\x1b\x00\x00\x00METADATA_BLOCK_PICTURE=AAAA"))
	f.Add([]byte("ID3\x03\x00\x00\x00\x00\x00\x20TIT2\x00\x00\x00\x05\x00\x00\x00Caf\xe9\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var comments Tags
		comments.ReadComments(bytes.NewReader(data))
		comments.ReadFLAC(bytes.NewReader(data))
		for _, found := range []Tags{comments, ID3(media.NewFile(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))))} {
			if text := found.Title + found.Artist + found.Album; !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
				t.Errorf("%q is not fit to show", text)
			}
		}
	})
}
