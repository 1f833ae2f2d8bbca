package browser

import (
	"context"
	"errors"
	"syscall/js"
)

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
