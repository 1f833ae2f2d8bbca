package server

import (
	"io"
	"net/http"
	"testing"

	"github.com/coder/websocket"
)

var hello = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "page") })

func fetch(t *testing.T, method, url string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestThePageSharesItsPortWithSignaling(t *testing.T) {
	address, _ := start(t, Config{Page: hello}, standardLimits)
	for path, want := range map[string]string{"/": "page", "/?name=Ana&tv": "page", "/healthz": "ok\n"} {
		if _, body := fetch(t, http.MethodGet, "http://"+address+path); body != want {
			t.Errorf("%s gave %q", path, body)
		}
	}
	if status, _ := fetch(t, http.MethodPost, "http://"+address); status != http.StatusMethodNotAllowed {
		t.Errorf("a POST gave %d", status)
	}
	if connect(t, address, 1, "") == nil {
		t.Error("signaling was refused")
	}
}

func TestAProxyNeedNotStripItsFolderFromThePagesPaths(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.URL.Path) })
	address, _ := start(t, Config{Page: echo, BehindProxy: true}, standardLimits)
	for path, want := range map[string]string{"/": "/", "/shoal/": "/", "/shoal/loader.js": "/loader.js"} {
		if _, got := fetch(t, http.MethodGet, "http://"+address+path); got != want {
			t.Errorf("%s became %q", path, got)
		}
	}
}

func TestOneClientCannotFetchThePageWithoutEnd(t *testing.T) {
	lim := standardLimits
	lim.files = rateLimit{0, 2}
	address, _ := start(t, Config{Page: hello}, lim)
	for _, want := range []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests} {
		if status, _ := fetch(t, http.MethodGet, "http://"+address); status != want {
			t.Errorf("got %d, want %d", status, want)
		}
	}
	if connect(t, address, 1, "") == nil {
		t.Error("that also ended its signaling")
	}
}

func TestAPageFromAnotherSiteMayMeetHere(t *testing.T) {
	address, _ := start(t, Config{}, standardLimits)
	//nolint:bodyclose // Dial owns the body.
	ws, _, err := websocket.Dial(t.Context(), "ws://"+address+"/?topic=00000000000000000000000000000001", &websocket.DialOptions{
		Subprotocols: []string{"shoal.1"}, HTTPHeader: http.Header{"Origin": {"https://example.org"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	_ = ws.CloseNow()
}
