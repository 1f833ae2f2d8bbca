package site

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// LGPLModule is the AAC decoder. Its licence obliges whoever hands out Shoal, as a
// page or as an archive, to offer all that it takes to build Shoal with a changed decoder.
const LGPLModule = "github.com/tphakala/go-aac"

// sourceFiles is a template for go list. It names only what goes into a program,
// on any system, so nothing else that lies in the clone is given to visitors.
const sourceFiles = `{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .IgnoredGoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .SFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .IgnoredOtherFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}`

// source returns a zip of the source of Shoal and of LGPLModule.
func (g goTool) source() ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	err := errors.Join(
		g.addModule(archive, "shoal", "shoal", "go.mod", "go.sum", "LICENSE", "VERSION"),
		g.addModule(archive, "library", LGPLModule, "go.mod", "go.sum", "LICENSE", "LICENSE.golang", "PROVENANCE.md"),
		archive.Close(),
	)
	return out.Bytes(), err
}

// addModule adds a module's packages, and its other named files, under a folder of the archive.
func (g goTool) addModule(archive *zip.Writer, folder, module string, names ...string) error {
	root, err := g.run(nil, "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return err
	}
	for _, system := range [][]string{nil, {"GOOS=linux", "GOARCH=amd64"}} { // Some packages exist only on one.
		g.env = system
		listing, err := g.run(nil, "list", "-e", "-find", "-f", sourceFiles, module+"/...")
		if err != nil {
			return err
		}
		for line := range strings.Lines(listing) {
			if name, err := filepath.Rel(root, strings.TrimSpace(line)); err == nil && !strings.HasSuffix(name, "_test.go") {
				names = append(names, filepath.ToSlash(name))
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return err
		}
		file, err := archive.Create(folder + "/" + name)
		if err != nil {
			return err
		}
		_, _ = file.Write(data) // A buffer takes everything.
	}
	return nil
}
