// Package site is the files of the page: those that are written by hand, and the
// game compiled for a browser. A release carries them all. A binary built from a
// clone compiles the rest from that clone, the first time that somebody asks.
package site

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"

	"shoal/assets"
	"shoal/internal/lang"
)

// Files are the contents of a folder, by name.
type Files map[string][]byte

// Folder is where in the source the files are embedded from. A release is built
// with the compiled ones laid over it.
const Folder = "internal/site/files"

// The files that Compile makes. A name that ended in .gz would have some hosts
// unpack a file on the way, and others not.
const (
	gameFile    = "shoal.wasm.gzip"
	fontFile    = "font.ttf.gzip"
	runtimeFile = "wasm_exec.js"
	SourceFile  = "source.zip" // see LGPLModule
)

// OptionsFile holds the Options, as JSON.
const OptionsFile = "site.json"

// LicencesFile holds assets.Licences.
const LicencesFile = "LICENSES.txt"

//go:embed files
var embedded embed.FS

// Embedded returns the files that are in this binary.
func Embedded() Files {
	files := untranslated()
	files.translate()
	return files
}

func untranslated() Files {
	files := Files{LicencesFile: []byte(assets.Licences)}
	entries, _ := fs.ReadDir(embedded, "files") // What is embedded can be read.
	for _, entry := range entries {
		files[entry.Name()], _ = embedded.ReadFile(path.Join("files", entry.Name()))
	}
	return files
}

// translate adds the loader's translations. It reads every catalogue, which is too slow to do at each launch.
func (f Files) translate() { f["translations.js"] = translations(f["loader.js"]) }

// said finds the English sentences in a script.
var said = regexp.MustCompile(`say\("([^"]+)"`)

// translations returns a script that has each language's translation of another's sentences.
func translations(script []byte) []byte {
	var sentences []string
	for _, match := range said.FindAllSubmatch(script, -1) {
		sentences = append(sentences, string(match[1]))
	}
	table, _ := json.Marshal(lang.Table(sentences)) // Strings cannot fail.
	return fmt.Appendf(nil, "const translations = %s;\n", table)
}
