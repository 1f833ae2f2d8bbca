package device

import (
	"context"
	"strings"
	"syscall/js"
	"time"

	"shoal/internal/browser"
	"shoal/internal/lang"
)

// mediaDevices is undefined in a page that was not loaded over HTTPS or from this machine.
func mediaDevices() js.Value { return js.Global().Get("navigator").Get("mediaDevices") }

// Inputs lists what this browser can record.
func Inputs() []Input {
	devices := mediaDevices()
	if devices.IsUndefined() {
		return nil
	}
	// Only a browser that can share a tab's sound has this constraint on it.
	if devices.Get("getDisplayMedia").Truthy() && devices.Call("getSupportedConstraints").Get("suppressLocalAudioPlayback").Truthy() {
		return []Input{Speakers, Microphone}
	}
	return []Input{Microphone}
}

// reopens is false because each opening asks the player again.
const reopens = false

// run fails, and leaves the game running, if the browser throws at any step.
func (r *recording) run(ctx context.Context, input Input) (err error) {
	if browser.Try(func() { err = r.runWorklet(ctx, input) }) != nil {
		return errCannotRecord
	}
	return err
}

// runWorklet records a MediaStream, through internal/site/files/record.js.
func (r *recording) runWorklet(ctx context.Context, input Input) error {
	const backlog = 128 // packets: about five seconds
	// An iPhone records only in this kind of session.
	if session := js.Global().Get("navigator").Get("audioSession"); session.Truthy() {
		defer session.Set("type", session.Get("type"))
		session.Set("type", "play-and-record")
	}
	stream, err := requestStream(ctx, input)
	if err != nil {
		return err
	}
	defer stopTracks(stream)
	track := stream.Call("getAudioTracks").Index(0)
	if track.IsUndefined() {
		return lang.Errorf("that was shared without its sound: choose the music's tab, and switch on its audio")
	}

	// The page's own context will not do: Firefox connects a stream only at the device's rate.
	audio := js.Global().Get("AudioContext").New()
	defer audio.Call("close")
	if _, err := browser.AwaitWithin(ctx, audio.Get("audioWorklet").Call("addModule", "record.js")); err != nil {
		return err
	}
	node := js.Global().Get("AudioWorkletNode").New(audio, "record", map[string]any{"processorOptions": map[string]any{"rate": Rate}})
	audio.Call("createMediaStreamSource", stream).Call("connect", node).Call("connect", audio.Get("destination"))
	audio.Call("resume")

	packets, ended := make(chan []byte, backlog), make(chan struct{})
	defer browser.On(track, "ended", func(js.Value) { close(ended) })()
	defer browser.On(node.Get("port"), "message", func(event js.Value) {
		data, _ := browser.Message(event)
		select {
		case packets <- data:
		default: // The clock finds its place again after sound is lost.
		}
	})()
	node.Get("port").Call("start")

	var latency time.Duration
	if seconds := track.Call("getSettings").Get("latency"); seconds.Truthy() && input == Microphone {
		latency = time.Duration(seconds.Float() * float64(time.Second))
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ended:
			return lang.Errorf("the browser has stopped sharing the sound")
		case data := <-packets:
			r.arrived(data, latency)
		}
	}
}

// requestStream has the browser ask the player.
func requestStream(ctx context.Context, input Input) (js.Value, error) {
	// What a browser does for speech takes the music out.
	raw := map[string]any{"echoCancellation": false, "noiseSuppression": false, "autoGainControl": false}
	var request js.Value
	if input == Microphone {
		request = mediaDevices().Call("getUserMedia", map[string]any{"audio": raw})
	} else { // A tab cannot be shared without its picture, which is never read.
		video := map[string]any{"displaySurface": "browser", "frameRate": 1, "width": 64}
		options := map[string]any{"audio": raw, "video": video, "selfBrowserSurface": "exclude"}
		_ = browser.Try(func() { // A browser that lacks this only leaves the game for the shared tab.
			controller := js.Global().Get("CaptureController").New()
			controller.Call("setFocusBehavior", "no-focus-change")
			options["controller"] = controller
		})
		request = mediaDevices().Call("getDisplayMedia", options)
	}
	stream, err := browser.AwaitWithin(ctx, request)
	switch {
	case err == nil:
		return stream, nil
	case ctx.Err() != nil:
		go func() { // The player may yet say yes.
			if stream, err := browser.Await(request); err == nil {
				stopTracks(stream)
			}
		}()
		return stream, ctx.Err()
	case input == Microphone && !strings.HasPrefix(err.Error(), "NotAllowedError"):
		return stream, errNoMicrophone
	}
	return stream, lang.Errorf("the browser did not let Shoal listen: try again, and allow it")
}

func stopTracks(stream js.Value) {
	tracks := stream.Call("getTracks")
	for i := range tracks.Length() {
		tracks.Index(i).Call("stop")
	}
}
