package site

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"shoal/internal/lang"
	"shoal/internal/share"
)

// ErrNoPage is the failure of a binary that has neither the page nor the source to make it from.
var ErrNoPage = lang.Errorf("this copy of Shoal was built without the page for browsers: use a release, or start it in its source folder with go run")

// A Handler serves the page's files, and nothing else.
type Handler struct {
	compile func(ctx context.Context, progress func(float64)) (Files, error)
	ctx     context.Context
	stop    context.CancelFunc
	once    sync.Once
	done    chan struct{}

	mu       sync.Mutex
	files    Files
	visited  sync.Once
	progress float64
	failure  error
}

// NewHandler returns the page that this binary has, or can compile.
func NewHandler(options share.Options) *Handler {
	h := &Handler{files: untranslated(), done: make(chan struct{})}
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.files[OptionsFile], _ = json.Marshal(options) // Strings and booleans cannot fail.
	if h.files[gameFile] != nil {
		return h
	}
	root, ok := findSource()
	if !ok {
		h.failure = ErrNoPage
		return h
	}
	h.compile = func(ctx context.Context, progress func(float64)) (Files, error) {
		return Compile(ctx, root, Scratch(root), progress)
	}
	return h
}

// Scratch returns the folder in which to compile the clone at root.
func Scratch(root string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return filepath.Join(root, "dist", "page")
	}
	return filepath.Join(cache, "shoal", fmt.Sprintf("page-%08x", crc32.ChecksumIEEE([]byte(root))))
}

// Prepare begins to compile the page, if that is needed and has not begun. The
// channel is closed once the page is whole, or never will be.
func (h *Handler) Prepare() <-chan struct{} {
	h.once.Do(func() { go h.prepare() })
	return h.done
}

func (h *Handler) prepare() {
	defer close(h.done)
	if h.compile == nil {
		return
	}
	compiled, err := h.compile(h.ctx, func(progress float64) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.progress = progress
	})
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil {
		h.failure = lang.Errorf("the page for browsers could not be compiled (%w): use a release of Shoal, which has it built in", err)
		return
	}
	maps.Copy(h.files, compiled)
}

// Status says how far the compiling has come, from 0 to 1, or why there is no page.
func (h *Handler) Status() (progress float64, failure error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.progress, h.failure
}

// Close stops any compiling.
func (h *Handler) Close() {
	h.stop()
	<-h.Prepare()
}

// types does not leave it to the system, since Windows may call a script text/plain.
var types = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript",
	".json": "application/json", ".svg": "image/svg+xml", ".txt": "text/plain; charset=utf-8",
	".gzip": "application/octet-stream", ".zip": "application/zip",
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	h.mu.Lock()
	h.visited.Do(h.files.translate)
	file, progress, failure := h.files[name], h.progress, h.failure
	h.mu.Unlock()

	w.Header().Set("Cache-Control", "no-cache") // The next release has the same names.
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch compiled := name == gameFile || name == fontFile || name == runtimeFile || name == SourceFile; {
	case file == nil && !compiled:
		http.NotFound(w, r)
	case failure != nil && (compiled || name == OptionsFile):
		// The failure itself may name folders, which are no visitor's business.
		http.Error(w, "This copy of Shoal has no page for browsers. Ask whoever runs it to use a release.", http.StatusServiceUnavailable)
	case file == nil:
		h.Prepare()
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprint(w, progress)
	default:
		w.Header().Set("Content-Type", types[path.Ext(name)])
		if w.Header().Set("Vary", "Accept-Encoding"); path.Ext(name) == ".js" && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			w.Header().Set("Content-Encoding", "gzip")
			file = compress(file)
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE(file)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file))
	}
}
