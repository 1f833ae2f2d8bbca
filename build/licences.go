package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"shoal/internal/site"
)

// legal matches a licence, a notice, or the LICENSES folder of the REUSE convention.
var legal = regexp.MustCompile(`(?i)^((un)?licen[cs]es?|copying|notice|patents)([-_]\w+)?(\.(md|txt|golang))?$`)

var copyleft = regexp.MustCompile(`^GNU \w* ?GENERAL PUBLIC LICENSE`)

const (
	licencesName = "licences" // as a target
	licencesFile = "assets/LICENSES.txt"
)

// preface includes the notice that section 6 of the LGPL asks of a program that links a library statically.
const preface = `Shoal is free software, under the MIT licence. Its licence, and that of everything that is linked into it on any system, are below.

Shoal decodes AAC with the library ` + site.LGPLModule + `, unchanged. That library and its use are covered by the GNU Lesser General Public License, version 2.1. You may change the library and build Shoal with your version, and may reverse engineer Shoal to debug such changes.

The source of both is in ` + site.SourceFile + `, which is beside the page wherever that is served, and is offered with the archives of a release as shoal-source.zip. The program holds a copy too: run "shoal serve", and open http://localhost:7273/` + site.SourceFile + `. With only Go installed, unpack it, change what you like under "library", and then run this in the folder "shoal":

    go mod edit -replace ` + site.LGPLModule + `=../library
    go run .

Where a library offers a choice of licences, as Eclipse Paho does, Shoal takes the one that does not ask for source.
`

// updateLicences rewrites the file that the window shows, the page serves and each archive holds.
func updateLicences() error {
	browser := target{&platform{goos: "js"}, "wasm"}
	packages, err := browser.linked(site.Packages...)
	if err != nil {
		return err
	}
	for _, t := range targets() {
		more, err := t.linked(".")
		if err != nil {
			return err
		}
		packages = append(packages, more...)
	}
	goroot, err := browser.goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	text, err := gather(string(bytes.TrimSpace(goroot)), packages)
	if old, _ := os.ReadFile(licencesFile); err != nil || bytes.Equal(old, text) {
		return err
	}
	return os.WriteFile(licencesFile, text, document)
}

// A linked package is what go list says of one that is in the binary.
type linked struct {
	Dir    string
	Module *module // nil in the standard library
}

type module struct{ Path, Version, Dir string }

func (t target) linked(programs ...string) ([]linked, error) {
	listing, err := t.goTool(append([]string{"list", "-tags", t.tags, "-deps", "-json=Dir,Module"}, programs...)...)
	if err != nil {
		return nil, err
	}
	var packages []linked
	for list := json.NewDecoder(bytes.NewReader(listing)); list.More(); {
		var p linked
		if err := list.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// gather returns the legal texts in each package's folder and in those above it,
// so that a font or a port with terms of its own brings them along. A module
// that has none stops the release.
func gather(goroot string, packages []linked) ([]byte, error) {
	texts := map[string][]byte{} // by module and path
	for _, p := range packages {
		owner, root := "go", goroot
		if p.Module != nil {
			owner, root = strings.TrimSuffix(p.Module.Path+"@"+p.Module.Version, "@"), p.Module.Dir
		}
		within, err := filepath.Rel(root, p.Dir)
		if err != nil {
			return nil, err
		}
		names, err := legalFiles(root, filepath.ToSlash(within))
		if err != nil {
			return nil, err
		}
		if len(names) == 0 {
			return nil, fmt.Errorf("%s has no licence in %s, so it cannot be shipped", owner, root)
		}
		for _, name := range names {
			if texts[owner+"/"+name], err = os.ReadFile(filepath.Join(root, name)); err != nil {
				return nil, err
			}
		}
	}
	return list(texts)
}

// list gives each text once, under the names of all the files that hold it.
func list(texts map[string][]byte) ([]byte, error) {
	var order []string
	holders := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		text := strings.TrimSpace(strings.NewReplacer("\r", "", "\f", "").Replace(string(texts[name])))
		if copyleft.MatchString(text) && !strings.HasPrefix(name, site.LGPLModule+"@") {
			return nil, fmt.Errorf("%s obliges Shoal to ship its source, which %s lacks", name, site.SourceFile)
		}
		if holders[text] == nil {
			order = append(order, text)
		}
		holders[text] = append(holders[text], name)
	}
	all, rule := []byte(preface), strings.Repeat("=", 32)
	for _, text := range order {
		all = fmt.Appendf(all, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(holders[text], "\n"), text)
	}
	return all, nil
}

// legalFiles returns paths within root, looking from dir upward.
func legalFiles(root, dir string) ([]string, error) {
	var names []string
	for ; ; dir = path.Dir(dir) {
		entries, err := os.ReadDir(filepath.Join(root, dir))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			switch name := path.Join(dir, entry.Name()); {
			case !legal.MatchString(entry.Name()):
			case name == licencesFile: // The list must not take in its own last edition.
			case !entry.IsDir():
				names = append(names, name)
			default:
				inside, err := os.ReadDir(filepath.Join(root, name))
				if err != nil {
					return nil, err
				}
				for _, text := range inside {
					names = append(names, path.Join(name, text.Name()))
				}
			}
		}
		if dir == "." {
			return names, nil
		}
	}
}
