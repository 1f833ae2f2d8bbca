// Package browser is the little that every part of the page needs of JavaScript:
// the loader's services, promises and events.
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
