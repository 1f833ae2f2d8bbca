//go:build e2e && linux

package browser_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

func TestWhatAPageStoresOpensOnlyForTheSameFriend(t *testing.T) {
	lan := rig.NewLab(t).Home(rig.Offline)
	m := lan.Machine()
	m.LendGo()
	annsHome := t.TempDir()
	tab := lan.Machine().Chromium().Tab(rig.Phone)
	tab.Inject(drawNothing)
	// visit returns the guest as the friend with that home sees them, in a new room at the same address.
	visit := func(home string, prepare func(link string)) (friend *rig.Player, guest rig.Event) {
		friend = m.Bot("--web", ":7274", "--home", home)
		link := friend.Await("web").URL
		tab.Visit("about:blank")
		prepare(link)
		tab.Visit(rig.Logged(link))
		guest = friend.Await("joined")
		tab.AwaitPond()
		return friend, guest
	}

	ann, guest := visit(annsHome, func(link string) {
		released, err := os.ReadFile(filepath.Join(rig.Root(t), "game/internal/released/testdata/721230b/localStorage.json"))
		must(t, err)
		released = bytes.Replace(released, []byte(`hide_code\": false`), []byte(`hide_code\": true`), 1)
		site, _, _ := strings.Cut(link, "#")
		tab.Visit(site + "LICENSES.txt")
		tab.Until(`document.body?.textContent.includes("GNU LESSER GENERAL PUBLIC LICENSE")`)
		rig.Eval[bool](tab, `Object.entries(`+string(released)+`).every(([name, text]) => (name.endsWith("lease") || localStorage.setItem(name, text), true))`)
	})
	if guest.Name != "Merry Guppy" {
		t.Errorf("the player that the last release stored is now %q", guest.Name)
	}
	stored := rig.Eval[string](tab, "JSON.stringify([localStorage, sessionStorage])")
	for _, mark := range []string{"WLwYx1", "paprika", "Guppy", ".json", ann.Code()} {
		if strings.Contains(stored, mark) {
			t.Errorf("%q can be read in %s", mark, stored)
		}
	}
	if start := rig.Eval[string](tab, `fetch("source.zip").then(r => r.text()).then(text => text.slice(0, 2))`); start != "PK" {
		t.Errorf("the source that the page offers begins with %q", start)
	}
	ann.Stop()

	bob, stranger := visit(t.TempDir(), func(string) {})
	if stranger.Player == guest.Player {
		t.Error("another game at the same address unlocked Ann's guest")
	}
	bob.Stop()

	ann, again := visit(annsHome, func(string) {})
	if again.Player != guest.Player || again.Name != guest.Name {
		t.Errorf("back at Ann's, %s is %s", guest.Line, again.Line)
	}

	tab.Until(`location.hash === ""`) // This player hides the code.
	reloaded := rig.After(time.Now())
	tab.Call("Page.reload", nil, nil)
	if back := tab.Await("room", reloaded); back.Player != guest.Player {
		t.Errorf("after a reload with the code hidden: %s", back.Line)
	}
	tab.Await("joined", rig.About(ann.ID()), reloaded)
	tab.Frames(2)
	if shown := rig.Eval[string](tab, "location.href + document.title"); strings.Contains(shown, "#") {
		t.Errorf("the hidden code shows in %s", shown)
	}
}
