// Page is Shoal in a browser: the same game, wired to a tab in place of a command
// line. internal/site has the files that load it. See docs/dev/page.md.
package main

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"
	"syscall/js"

	"shoal/game"
	"shoal/internal/browser"
	"shoal/internal/lang"
	"shoal/internal/share"
	"shoal/net/invite"
	"shoal/net/mesh"
	"shoal/sound"
)

func main() {
	log.SetOutput(io.Discard) // Only libraries use it.
	if browser.InWorker() {
		if code, err := invite.Parse(os.Args[1]); err == nil {
			code.Keys() // which posts what it has worked out to the page
		}
		return
	}
	if err := run(); err != nil {
		browser.Loader().Call("halt", lang.T("Shoal has stopped: %v.", err))
	}
}

func run() error {
	loader := browser.Loader()
	// Any call into Go runs the timers that are due, so the room keeps its pace in a hidden tab.
	loader.Set("tick", js.FuncOf(func(js.Value, []js.Value) any { return nil }))

	var site share.Options
	if err := json.Unmarshal([]byte(loader.Get("site").String()), &site); err != nil {
		return lang.Errorf("this site's site.json cannot be read (%w)", err)
	}
	address := newAddressBar()
	query := address.options
	// WebAssembly's memory never shrinks, so the heap is let grow less than usual. There is no memory
	// limit: near one the collector runs without pause, and the page's one thread never returns to the browser.
	if debug.SetGCPercent(60); query.Has("pad") {
		debug.SetGCPercent(25) // Its heap is small, and so is quick to collect.
	}
	meeting := mesh.Config{
		Server: site.Server, MQTT: site.MQTT, Nostr: site.Nostr, ICE: site.ICE,
		NoPublic: site.NoPublic || query.Has("no-public"), NoLAN: true,
	}
	if site.Signals {
		meeting.Server = address.server()
	}
	if err := meeting.Validate(); err != nil {
		return lang.Errorf("in this site's site.json, %w", err)
	}
	player := game.Player{
		Name: query.Get("name"), Dial: meeting.Dial, Mixer: sound.Open(),
		Screen: query.Has("tv"), NoEffects: query.Has("no-effects"), LogFrames: query.Get("log") == "frames",
	}
	defer player.Mixer.Close()
	if query.Has("log") {
		player.Log = slog.New(slog.NewJSONHandler(console{}, nil))
	}
	// The game ends with the tab, and says no goodbye: so after a reload the room still has its fish.
	return game.Run(context.Background(), game.Config{
		Player: player, Code: address.code, Resume: address.entered, Links: address, OnStatus: address.update,
		Pad: query.Has("pad"), Lang: query.Get("lang"),
	})
}

// A console is the browser's. It takes a line at each Write, as a log gives them.
type console struct{}

func (console) Write(line []byte) (int, error) {
	js.Global().Get("console").Call("log", strings.TrimSpace(string(line)))
	return len(line), nil
}
