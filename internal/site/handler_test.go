package site

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"shoal/internal/share"
)

func get(h *Handler, target string, header ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(context.Background(), http.MethodGet, target, nil)
	if header != nil {
		r.Header.Set(header[0], header[1])
	}
	h.ServeHTTP(w, r)
	return w
}

func TestOnlyThePagesOwnFilesAreServed(t *testing.T) {
	h := NewHandler(share.Options{Signals: true, NoPublic: true})
	for _, target := range []string{"/files/index.html", "/../site.go", "/%2e%2e/go.mod", "/site.go", "/.", "//", "/index.html/"} {
		if w := get(h, target); w.Code != http.StatusNotFound {
			t.Errorf("%s gave %d", target, w.Code)
		}
	}
	index := get(h, "/?name=<b>Ana</b>").Body.String()
	if strings.Contains(index, "Ana") {
		t.Error("the page repeats its query")
	}
	h.files[SourceFile] = []byte("as if compiled")
	for _, named := range regexp.MustCompile(`(?:src|href)="(.*?)"`).FindAllStringSubmatch(index, -1) {
		if w := get(h, "/"+named[1]); w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" {
			t.Errorf("%s gave %d, %v", named[1], w.Code, w.Header())
		}
	}
	if options := get(h, "/site.json").Body.String(); options != `{"signals":true,"no_public":true}` {
		t.Errorf("the options are %s", options)
	}
}

func TestAScriptIsCompressedForABrowserThatTakesThat(t *testing.T) {
	h := NewHandler(share.Options{})
	plain, packed := get(h, "/loader.js"), get(h, "/loader.js", "Accept-Encoding", "gzip, deflate")
	if packed.Header().Get("Content-Encoding") != "gzip" || !packs(packed.Body.Bytes(), plain.Body.Bytes()) {
		t.Errorf("%d bytes came as %d, with %v", plain.Body.Len(), packed.Body.Len(), packed.Header())
	}
}

func TestNoScriptCanTurnTextIntoMarkup(t *testing.T) {
	markup := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(`)
	for name, file := range Embedded() {
		if found := markup.Find(file); found != nil && path.Ext(name) == ".js" {
			t.Errorf("%s uses %s", name, found)
		}
	}
}

func TestAVisitorSeesTheCompilingAndThenTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, finish := NewHandler(share.Options{}), make(chan struct{})
		defer h.Close()
		h.compile = func(_ context.Context, progress func(float64)) (Files, error) {
			progress(0.25)
			<-finish
			return Files{gameFile: []byte("game")}, nil
		}
		get(h, "/"+gameFile)
		synctest.Wait()
		if w := get(h, "/"+gameFile); w.Code != http.StatusAccepted || w.Body.String() != "0.25" {
			t.Errorf("meanwhile: %d, %s", w.Code, w.Body)
		}
		close(finish)
		<-h.Prepare()
		w := get(h, "/"+gameFile)
		if w.Body.String() != "game" {
			t.Errorf("afterwards: %d, %s", w.Code, w.Body)
		}
		if again := get(h, "/"+gameFile, "If-None-Match", w.Header().Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("a reload gave %d", again.Code)
		}
	})
}

func TestAFailedCompileIsExplainedOnlyToItsOwner(t *testing.T) {
	h := NewHandler(share.Options{})
	h.compile = func(context.Context, func(float64)) (Files, error) { return nil, errors.New("/home/ann is full") }
	<-h.Prepare()
	if _, err := h.Status(); err == nil || !strings.Contains(err.Error(), "/home/ann is full") {
		t.Errorf("the owner is told %v", err)
	}
	if w := get(h, "/"+gameFile); w.Code != http.StatusServiceUnavailable || strings.Contains(w.Body.String(), "ann") {
		t.Errorf("a visitor is told %d, %s", w.Code, w.Body)
	}
}
