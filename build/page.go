package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"

	"shoal/internal/site"
)

// siteName is the static site's folder, and its name as a target.
const siteName = "site"

// A page is the game for browsers, which is part of every release.
type page struct {
	scratch string // a folder that lasts as long as the build
	overlay string // for go build, which then embeds the compiled files as if they were in the source
	site    string // where it is published; may be empty
	// These are offered wherever the program is.
	licences, source []byte
}

// buildPage writes the static site into the folder out, and keeps in scratch what the archives need of it.
func buildPage(out, scratch, address string) (p page, err error) {
	compiled, err := site.Compile(context.Background(), ".", scratch, func(float64) {})
	if err != nil {
		return page{}, err
	}
	files := site.Embedded()
	maps.Copy(files, compiled)
	if files[site.LicencesFile], err = os.ReadFile(licencesFile); err != nil {
		return page{}, err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return page{}, err
	}
	size, overlay := 0, struct{ Replace map[string]string }{map[string]string{}}
	for name, data := range files {
		size += len(data)
		if err := os.WriteFile(filepath.Join(out, name), data, document); err != nil {
			return page{}, err
		}
		overlay.Replace[filepath.Join(site.Folder, name)] = filepath.Join(out, name)
	}
	fmt.Printf("%5.1f MB  %s\n", float64(size)/1e6, out)

	text, _ := json.Marshal(overlay) // Strings alone cannot fail.
	p = page{scratch: scratch, overlay: filepath.Join(scratch, "overlay.json"), site: address}
	p.licences, p.source = files[site.LicencesFile], files[site.SourceFile]
	return p, os.WriteFile(p.overlay, text, document)
}

// ldflags leaves out the symbol table, without which stack traces still have their names and lines.
func (p page) ldflags() string { return "-s -w -X shoal/internal/cli.publishedSite=" + p.site + " " }

// install is go install, with the page built in.
func install(scratch, site string) error {
	p, err := buildPage(filepath.Join(scratch, siteName), scratch, site)
	if err != nil {
		return fmt.Errorf("the page: %w", err)
	}
	here := target{&platform{goos: runtime.GOOS}, runtime.GOARCH}
	_, err = here.goTool("install", "-overlay", p.overlay, "-ldflags", p.ldflags(), ".")
	return err
}
