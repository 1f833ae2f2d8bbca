// Package localstore keeps a page's files in the browser's localStorage.
//
// A browser shows that storage to any page from the same address. Over HTTPS the
// address belongs to one site, and each file is an item (version 1). Over plain HTTP
// it belongs to whoever has it on the current network, so a player's files are
// encrypted together into one item, under a [Secret] that is never stored (version 2).
// docs/dev/page.md has the format.
package localstore

// Items are named texts, such as those of localStorage.
type Items interface {
	Get(name string) (text string, ok bool)
	Set(name, text string) error
	Remove(name string)
}
