//go:build e2e && linux

package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// A WebKit is Safari's engine in a window, driven by WebDriver. Debian builds it with no WebRTC.
type WebKit struct {
	*Player
	client  *http.Client
	session string // its URL
	calling sync.Mutex
}

// WebKit opens a link in a window on a display of its own.
func (m *Machine) WebKit(link string, screen Screen) *WebKit {
	m.t.Helper()
	const driver, toolbar = "127.0.0.1:4444", 40
	screen.Height += toolbar
	m.startDisplay(screen)
	m.Setenv("WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS", "1") // It cannot make its own namespaces inside a test's.
	m.Setenv("NO_AT_BRIDGE", "1")
	w := &WebKit{session: "http://" + driver + "/session"}
	events := m.newLog()
	w.Player = m.Start("WebKitWebDriver", "--port=4444").logging(events.Name())
	m.AwaitPort(driver)
	w.client = &http.Client{Timeout: Patience, Transport: &http.Transport{
		DialContext: func(_ context.Context, network, address string) (c net.Conn, err error) {
			m.Do(func() { c, err = net.Dial(network, address) })
			return c, err
		},
	}}
	var created struct{ SessionID string }
	options := Params{"args": []string{"--automation"}}
	w.call(http.MethodPost, "", Params{"capabilities": Params{"alwaysMatch": Params{"webkitgtk:browserOptions": options}}}, &created)
	w.session += "/" + created.SessionID
	w.call(http.MethodPost, "/window/rect", Params{"x": 0, "y": 0, "width": screen.Width, "height": screen.Height}, nil)
	w.call(http.MethodPost, "/url", Params{"url": link}, nil)
	w.relayConsole(events)
	return w
}

// relayConsole copies the page's event log to a file, since WebDriver has no way to read a console.
// It begins once the page has loaded, and so before the game has been fetched.
func (w *WebKit) relayConsole(events io.Writer) {
	t := w.machine.t
	t.Helper()
	w.Until(`(globalThis.logged = [], console.log = line => logged.push(line))`)
	var relaying sync.WaitGroup
	t.Cleanup(relaying.Wait)
	relaying.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(200 * time.Millisecond) {
			var lines []string
			_ = w.try(http.MethodPost, "/execute/sync", script("logged.splice(0)"), &lines) // A test that awaits a line says so.
			for _, line := range lines {
				if strings.HasPrefix(line, `{"time"`) {
					fmt.Fprintln(events, line)
				}
			}
		}
	})
}

func script(expression string) Params {
	return Params{"script": "return " + expression, "args": []string{}}
}

// call sends a WebDriver command. The result may be nil.
func (w *WebKit) call(method, command string, params Params, result any) {
	w.machine.t.Helper()
	check(w.machine.t, w.try(method, command, params, result))
}

func (w *WebKit) try(method, command string, params Params, result any) error {
	w.calling.Lock()
	defer w.calling.Unlock()
	body, _ := json.Marshal(params) // Strings and numbers cannot fail.
	request, err := http.NewRequestWithContext(w.machine.t.Context(), method, w.session+command, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := w.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("WebDriver's %s: %s", command, answer.Value)
	case err != nil || result == nil:
		return err
	}
	return json.Unmarshal(answer.Value, result)
}

// Until waits for a JavaScript expression to be true.
func (w *WebKit) Until(expression string) {
	w.machine.t.Helper()
	Eventually(w.machine.t, expression, func() (done bool) {
		w.call(http.MethodPost, "/execute/sync", script("Boolean("+expression+")"), &done)
		return done
	})
}

// Screenshot returns a PNG.
func (w *WebKit) Screenshot() (png []byte) {
	w.machine.t.Helper()
	w.call(http.MethodGet, "/screenshot", nil, &png)
	return png
}
