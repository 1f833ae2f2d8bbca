//go:build e2e && linux

package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os/exec"
	"strings"
)

// A WebKit is Safari's engine in a window, driven by WebDriver. Debian builds it with no WebRTC.
type WebKit struct {
	*Player
	client  *http.Client
	session string // its URL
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
	w.Player = m.startLogging(exec.Command("WebKitWebDriver", "--port=4444"), func(line string) string {
		_, message, _ := strings.Cut(line, "CONSOLE LOG ")
		return message
	})
	m.AwaitPort(driver)
	w.client = &http.Client{Timeout: Patience, Transport: &http.Transport{
		DialContext: func(_ context.Context, network, address string) (c net.Conn, err error) {
			m.Do(func() { c, err = net.Dial(network, address) })
			return c, err
		},
	}}
	var created struct{ SessionID string }
	options := Params{"args": []string{"--automation", "--enable-write-console-messages-to-stdout=true"}}
	w.call(http.MethodPost, "", Params{"capabilities": Params{"alwaysMatch": Params{"webkitgtk:browserOptions": options}}}, &created)
	w.session += "/" + created.SessionID
	w.call(http.MethodPost, "/window/rect", Params{"x": 0, "y": 0, "width": screen.Width, "height": screen.Height}, nil)
	w.call(http.MethodPost, "/url", Params{"url": link}, nil)
	return w
}

// call sends a WebDriver command. The result may be nil.
func (w *WebKit) call(method, command string, params Params, result any) {
	t := w.machine.t
	t.Helper()
	body, err := json.Marshal(params)
	check(t, err)
	request, err := http.NewRequestWithContext(t.Context(), method, w.session+command, bytes.NewReader(body))
	check(t, err)
	response, err := w.client.Do(request)
	check(t, err)
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	check(t, json.NewDecoder(response.Body).Decode(&answer))
	if response.StatusCode != http.StatusOK {
		t.Fatalf("WebDriver's %s: %s", command, answer.Value)
	}
	if result != nil {
		check(t, json.Unmarshal(answer.Value, result))
	}
}

// Until waits for a JavaScript expression to be true.
func (w *WebKit) Until(expression string) {
	w.machine.t.Helper()
	Eventually(w.machine.t, expression, func() (done bool) {
		w.call(http.MethodPost, "/execute/sync", Params{"script": "return Boolean(" + expression + ")", "args": []string{}}, &done)
		return done
	})
}

// Screenshot returns a PNG.
func (w *WebKit) Screenshot() (png []byte) {
	w.machine.t.Helper()
	w.call(http.MethodGet, "/screenshot", nil, &png)
	return png
}
