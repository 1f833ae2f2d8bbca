package main

import (
	"net/url"
	"strings"
	"syscall/js"

	"shoal/game"
	"shoal/internal/browser"
	"shoal/internal/localstore"
	"shoal/internal/share"
	"shoal/net/invite"
)

// An addressBar follows the room that the player is in, so that a reload returns
// there. It is also the page's [share.Source].
type addressBar struct {
	history js.Value // an Address, of address.js
	page    *url.URL // without the options, which are this player's own
	options url.Values

	code   string // of the room that the player is in, or is to join
	link   string // empty outside a room
	inRoom bool
	// entered is whether the tab has been in that room, perhaps before a reload.
	entered bool
}

func newAddressBar() *addressBar {
	part := func(name string) string { return js.Global().Get("location").Get(name).String() }
	a := &addressBar{history: browser.Loader().Get("address")}
	a.page = &url.URL{Scheme: strings.TrimSuffix(part("protocol"), ":"), Host: part("host")}
	a.page.Path, _ = url.PathUnescape(part("pathname"))                    // The server has just found it.
	a.options, _ = url.ParseQuery(strings.TrimPrefix(part("search"), "?")) // It returns those that it could read.
	a.code, a.entered = a.history.Get("code").String(), a.history.Get("entered").Bool()
	return a
}

// server returns the page's own address as that of a shoal serve.
func (a *addressBar) server() string {
	folder := a.page.ResolveReference(&url.URL{Path: "."})
	if server := invite.ServerOf(folder); server != "" {
		return server
	}
	return "ws" + strings.TrimPrefix(folder.String(), "http") // behind a proxy, at a path
}

// update is called whenever the game's status changes.
func (a *addressBar) update(status game.Status) {
	if status.Room != "" && (!a.inRoom || status.Room != a.code) {
		go unlockWith(status.Room)
	}
	if status.Room != "" || a.inRoom { // A join that fails leaves its code, for a reload to try again.
		a.code, a.entered = status.Room, status.Room != ""
	}
	a.inRoom, a.link = status.Room != "", ""
	fragment := a.code
	if code, err := invite.Parse(status.Room); err == nil {
		a.link = code.Link(a.page)
		if code.Server() == invite.ServerOf(a.page) {
			fragment = code.At("").String()
		}
	}
	if status.Renamed {
		a.options.Del("name") // or a reload would undo the new name
	}
	shown := *a.page
	shown.RawQuery = a.options.Encode()
	if !status.HideCode {
		shown.Fragment = fragment
	}
	a.history.Call("show", shown.String(), a.code, a.entered)
}

// unlockWith lets a room's link lead back to this player.
func unlockWith(code string) {
	if tab, _ := localstore.ThisTab(); tab != nil {
		_ = tab.Enter(code) // The profile reports a full disk at its own next save.
	}
}

func (a *addressBar) Link() share.Link { return share.Link{URL: a.link} }

// Serve does nothing: a page cannot listen.
func (*addressBar) Serve() {}
