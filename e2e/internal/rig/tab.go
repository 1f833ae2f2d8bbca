//go:build e2e && linux

package rig

import (
	"encoding/json"
	"time"
)

// A Tab is a page, and the event log in its console. Anything else that reaches
// the console, such as a panic, is an event with the msg "console".
type Tab struct {
	*Player
	browser         *Browser
	target, session string
	screen          Screen
}

// Call calls a method of the DevTools Protocol on the tab. The result may be nil.
func (t *Tab) Call(method string, params Params, result any) {
	t.machine.t.Helper()
	t.browser.call(t.session, method, params, result)
}

// Visit opens an address.
func (t *Tab) Visit(url string) {
	t.machine.t.Helper()
	t.Call("Page.navigate", Params{"url": url}, nil)
}

// Inject runs a script before those of each page that the tab opens from now on.
func (t *Tab) Inject(script string) {
	t.machine.t.Helper()
	t.Call("Page.enable", nil, nil)
	t.Call("Page.addScriptToEvaluateOnNewDocument", Params{"source": script}, nil)
}

// Close closes the tab, as its player would.
func (t *Tab) Close() {
	t.machine.t.Helper()
	t.browser.Call("Target.closeTarget", Params{"targetId": t.target}, nil)
}

// Resize moves the tab to another screen, or turns a phone round.
func (t *Tab) Resize(s Screen) {
	t.machine.t.Helper()
	t.screen = s
	t.Call("Emulation.setDeviceMetricsOverride", Params{"width": s.Width, "height": s.Height, "deviceScaleFactor": 1, "mobile": s.Touch}, nil)
	t.Call("Emulation.setTouchEmulationEnabled", Params{"enabled": s.Touch, "maxTouchPoints": 5}, nil)
}

// Eval returns the value of a JavaScript expression, or of its promise.
func Eval[T any](t *Tab, expression string) (value T) {
	t.machine.t.Helper()
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	t.Call("Runtime.evaluate", Params{"expression": expression, "returnByValue": true, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		t.machine.t.Fatalf("%s threw %s", expression, answer.ExceptionDetails)
	}
	if answer.Result.Value != nil {
		check(t.machine.t, json.Unmarshal(answer.Result.Value, &value))
	}
	return value
}

// Until waits for a JavaScript expression to be true.
func (t *Tab) Until(expression string) {
	t.machine.t.Helper()
	Eventually(t.machine.t, expression, func() bool {
		time.Sleep(50 * time.Millisecond)
		return Eval[bool](t, "Boolean("+expression+")")
	})
}

// AwaitPond waits for the game's first frame.
func (t *Tab) AwaitPond() {
	t.machine.t.Helper()
	t.Until(`document.querySelector("#cover.lifted")`)
}

// Pick chooses files in the page's picker.
func (t *Tab) Pick(paths ...string) {
	t.machine.t.Helper()
	var picker struct{ Result struct{ ObjectID string } }
	t.Call("Runtime.evaluate", Params{"expression": `document.getElementById("picker")`}, &picker)
	t.Call("DOM.setFileInputFiles", Params{"objectId": picker.Result.ObjectID, "files": paths}, nil)
}

// Frames waits until that many more have been drawn.
func (t *Tab) Frames(n int) {
	t.machine.t.Helper()
	for range n {
		Eval[float64](t, "new Promise(requestAnimationFrame)")
	}
}

// A Finger is on the screen. Its ID tells it from the others.
type Finger struct {
	ID int     `json:"id"`
	X  float64 `json:"x"`
	Y  float64 `json:"y"`
}

// Touch says which fingers are on the screen now.
func (t *Tab) Touch(fingers ...Finger) {
	t.machine.t.Helper()
	kind := "touchStart" // which also moves those that are already down
	if len(fingers) == 0 {
		kind, fingers = "touchEnd", []Finger{}
	}
	t.Call("Input.dispatchTouchEvent", Params{"type": kind, "touchPoints": fingers}, nil)
}

// Point moves the mouse.
func (t *Tab) Point(x, y float64) {
	t.machine.t.Helper()
	t.Call("Input.dispatchMouseEvent", Params{"type": "mouseMoved", "x": x, "y": y}, nil)
}

// Tap touches or clicks a place, and waits until the game has seen that.
func (t *Tab) Tap(x, y float64) {
	t.machine.t.Helper()
	if t.screen.Touch {
		t.Touch(Finger{X: x, Y: y})
		t.Touch()
	} else {
		t.Point(x, y)
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			t.Call("Input.dispatchMouseEvent", Params{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}, nil)
		}
	}
	t.Frames(3)
}

// Press strikes a key, named as KeyboardEvent.code names it, and waits until the game has seen that.
func (t *Tab) Press(code string) {
	t.machine.t.Helper()
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		t.Call("Input.dispatchKeyEvent", Params{"type": kind, "code": code, "key": code}, nil)
	}
	t.Frames(3)
}

// Type enters text as a phone's keyboard does, with no keys.
func (t *Tab) Type(text string) {
	t.machine.t.Helper()
	t.Call("Input.insertText", Params{"text": text}, nil)
	t.Frames(2)
}

// Screenshot returns a PNG.
func (t *Tab) Screenshot() []byte {
	t.machine.t.Helper()
	var shot struct{ Data []byte }
	t.Call("Page.captureScreenshot", nil, &shot)
	return shot.Data
}
