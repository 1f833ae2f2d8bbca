package store

import (
	"syscall/js"

	"shoal/internal/browser"
	"shoal/sound/song"
)

// MostHeld is how much of one song is kept when there is no disk: all of it, since it is not in the game's memory.
const MostHeld = 2 * song.MaxSize

// A held piece is a Blob. WebAssembly's memory never shrinks, while a browser
// frees a Blob, and may move it to disk.
type held struct{ blob js.Value }

func hold(data []byte) held {
	return held{js.Global().Get("Blob").New([]any{browser.Array(data)})}
}

// read returns the piece.
func (h held) read() ([]byte, error) {
	content, err := browser.Await(h.blob.Call("arrayBuffer"))
	if err != nil {
		return nil, song.ErrChanged
	}
	return browser.Bytes(content), nil
}
