package platform

import (
	"io"
	"io/fs"
	"syscall/js"
	"time"

	"shoal/game/internal/intent"
	"shoal/internal/browser"
)

// SongPicker returns a function that opens the browser's file picker, and has bring called with each file chosen or dropped.
// The picker names no types: an iPhone would grey out the songs whose types it does not know.
func SongPicker(bring func(intent.Bring)) func() {
	bringAll := func(files js.Value) {
		for i := range files.Length() {
			file := pickedFile{files.Index(i)}
			bring(intent.Bring{FS: file, Path: file.Name()})
		}
	}
	picker := browser.Element("picker")
	browser.On(picker, "change", func(js.Value) {
		bringAll(picker.Get("files"))
		picker.Set("value", "") // so that choosing the same file again is a change
	})
	// A drop is caught on its way to Ebitengine, whose files can only be read from their start.
	const onTheWayDown = true
	js.Global().Call("addEventListener", "drop", js.FuncOf(func(_ js.Value, args []js.Value) any {
		args[0].Call("preventDefault")
		args[0].Call("stopPropagation")
		bringAll(args[0].Get("dataTransfer").Get("files"))
		return nil
	}), onTheWayDown)
	return func() { browser.Loader().Call("pickFiles") }
}

// A pickedFile is a File of the browser's. It is both a file system that holds just
// that file, and what is known of it. Its bytes stay on the disk until they are read.
type pickedFile struct{ file js.Value }

func (p pickedFile) Open(name string) (fs.File, error) {
	if name != p.Name() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return openFile{io.NewSectionReader(p, 0, p.Size()), p}, nil
}

func (p pickedFile) ReadAt(b []byte, offset int64) (int, error) {
	buffer, err := browser.Await(p.file.Call("slice", offset, offset+int64(len(b))).Call("arrayBuffer"))
	if err != nil {
		return 0, &fs.PathError{Op: "read", Path: p.Name(), Err: err}
	}
	if n := js.CopyBytesToGo(b, js.Global().Get("Uint8Array").New(buffer)); n < len(b) {
		return n, io.EOF
	}
	return len(b), nil
}

func (p pickedFile) Name() string { return p.file.Get("name").String() }
func (p pickedFile) Size() int64  { return int64(p.file.Get("size").Float()) }
func (p pickedFile) ModTime() time.Time {
	return time.UnixMilli(int64(p.file.Get("lastModified").Float()))
}
func (pickedFile) Mode() fs.FileMode { return 0o444 }
func (pickedFile) IsDir() bool       { return false }
func (pickedFile) Sys() any          { return nil }

type openFile struct {
	*io.SectionReader
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (openFile) Close() error                 { return nil }
