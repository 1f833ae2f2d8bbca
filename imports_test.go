package main

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	ebitengine = "github.com/hajimehoshi/ebiten"
	oto        = "github.com/ebitengine/oto"
	pion       = "github.com/pion"
	opus       = pion + "/opus" // a decoder, unlike the rest of Pion
)

// A graph has each of our packages' imports, without those of its tests.
type graph map[string][]string

// readGraph unites the three systems. It reads the source itself, and so needs no go command.
func readGraph(t *testing.T, tags ...string) graph {
	t.Helper()
	g := graph{}
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); dir != "." && (name[0] == '.' || name == "testdata" || name == "e2e") {
			return fs.SkipDir
		}
		for _, system := range []string{"linux", "windows", "darwin"} {
			context := build.Default
			context.GOOS, context.BuildTags = system, tags
			if p, err := context.ImportDir(dir, 0); err == nil {
				name := path.Join("shoal", filepath.ToSlash(dir))
				g[name] = append(g[name], p.Imports...)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func within(name string, trees ...string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool { return strings.HasPrefix(name+"/", tree+"/") })
}

// route returns a chain of imports that leads from a package into one of the trees, or nil.
func (g graph) route(from string, trees []string, seen map[string]bool) []string {
	for _, next := range g[from] {
		if within(next, trees...) && next != opus {
			return []string{from, next}
		}
		if !seen[next] {
			seen[next] = true
			if rest := g.route(next, trees, seen); rest != nil {
				return append([]string{from}, rest...)
			}
		}
	}
	return nil
}

func TestImportsRunDownward(t *testing.T) {
	const in = "shoal/game/internal/"
	g := readGraph(t)
	for tree, forbidden := range map[string][]string{
		"shoal/net":    {"shoal/game", "shoal/sound", "shoal/assets"},
		"shoal/sound":  {"shoal/game", "shoal/net", "shoal/assets"},
		"shoal/game":   {"shoal/net/mesh", "shoal/net/server", "shoal/net/internal", pion + "/ice", pion + "/dtls", pion + "/sctp", pion + "/stun", pion + "/turn"},
		"shoal/build":  {ebitengine, oto},
		in + "pond":    {"shoal", "net", "os"},
		in + "wire":    {in + "replica", in + "jukebox", in + "room"},
		in + "replica": {in + "room"},
		in + "jukebox": {in + "room"},
		in + "room":    {in + "player", in + "paint", in + "ui", in + "profile"},
	} {
		found := false
		for name := range g {
			if !within(name, tree) {
				continue
			}
			found = true
			if route := g.route(name, forbidden, map[string]bool{}); route != nil {
				t.Errorf("%s must not depend on %v: %s", tree, forbidden, strings.Join(route, " → "))
			}
		}
		if !found {
			t.Errorf("there is no %s for the rule to hold", tree)
		}
	}
}

func TestOnlyTheEdgesTouchTheScreenAndTheSpeaker(t *testing.T) {
	const in = "shoal/game/internal/"
	for name, imports := range readGraph(t) {
		for _, imported := range imports {
			draws := name == "shoal/game" || within(name, in+"paint", in+"typeset", in+"ui", in+"input", in+"platform", in+"window")
			if within(imported, ebitengine) && !draws || within(imported, oto) && name != "shoal/sound/internal/device" {
				t.Errorf("%s must not import %s", name, imported)
			}
		}
	}
}

func TestTheHeadlessBuildLinksNeitherScreenNorSpeaker(t *testing.T) {
	devices := []string{ebitengine, "github.com/ebitengine"}
	if readGraph(t).route("shoal", devices, map[string]bool{}) == nil {
		t.Fatal("this test cannot find them even in the desktop build")
	}
	if route := readGraph(t, "headless").route("shoal", devices, map[string]bool{}); route != nil {
		t.Errorf("it links %s", strings.Join(route, " → "))
	}
}
