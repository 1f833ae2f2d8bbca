// Package browser is the little that every part of the page needs of JavaScript:
// the loader's services, promises, events and bytes.
package browser

import (
	"context"
	"errors"
	"syscall/js"
)

// Loader returns the object that internal/site/files/loader.js leaves for the game.
func Loader() js.Value { return js.Global().Get("shoal") }

// InWorker reports whether this copy of the program runs in a Web Worker, which has no loader and no page.
func InWorker() bool { return !js.Global().Get("WorkerGlobalScope").IsUndefined() }

// Document is the page's. It is undefined in a worker.
var Document = js.Global().Get("document")

// Element returns the element of index.html that has that id.
func Element(id string) js.Value { return Document.Call("getElementById", id) }

// HasTouchscreen reports whether the main pointer is a finger.
func HasTouchscreen() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

// Await blocks its goroutine until a promise settles. It must not be called
// from an event's handler, which holds up the very loop that settles promises.
func Await(promise js.Value) (js.Value, error) { return AwaitWithin(context.Background(), promise) }

// AwaitWithin is Await for a promise that may never settle, as those of a
// closed RTCPeerConnection do not.
func AwaitWithin(ctx context.Context, promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var callback js.Func
	callback = js.FuncOf(func(_ js.Value, args []js.Value) any {
		callback.Release()
		settled <- args[0].Index(0)
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", callback)
	select {
	case outcome := <-settled:
		if outcome.Get("status").String() == "rejected" {
			return js.Value{}, errors.New(js.Global().Call("String", outcome.Get("reason")).String())
		}
		return outcome.Get("value"), nil
	case <-ctx.Done():
		return js.Value{}, context.Cause(ctx)
	}
}

// On calls handle, which must not block, at each such event until stop is called.
func On(target js.Value, event string, handle func(event js.Value)) (stop func()) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", event, listener)
	return func() {
		target.Call("removeEventListener", event, listener)
		listener.Release()
	}
}

// Listeners are event listeners that are removed together.
type Listeners struct{ stops []func() }

// Add is On, until Remove.
func (l *Listeners) Add(target js.Value, event string, handle func(event js.Value)) {
	l.stops = append(l.stops, On(target, event, handle))
}

// Remove removes them all.
func (l *Listeners) Remove() {
	for _, stop := range l.stops {
		stop()
	}
	l.stops = nil
}

var uint8Array = js.Global().Get("Uint8Array")

// Array copies bytes into a Uint8Array.
func Array(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Bytes copies an ArrayBuffer or a Uint8Array.
func Bytes(value js.Value) []byte {
	array := uint8Array.New(value)
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Message copies the data of a message event, and says whether it was text.
// Its source's binaryType must be "arraybuffer".
func Message(event js.Value) (data []byte, text bool) {
	value := event.Get("data")
	if value.Type() == js.TypeString {
		return []byte(value.String()), true
	}
	return Bytes(value), false
}

// Try returns what JavaScript throws during f, which syscall/js turns into a panic.
func Try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errors.New(js.Global().Call("String", thrown.Value).String())
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}
