package invite

import (
	"net"
	"net/url"
	"regexp"
	"strings"

	"shoal/internal/lang"
)

// A link is the address of a page, then "#" and a code. A browser sends nothing
// after the "#" to any server. A page at the root of a site is taken to come from
// a shoal serve, or from a friend's game, which is then where the room meets.

// linkStart also finds a link that a chat program shows without its "http://".
var linkStart = regexp.MustCompile(`(?i)https?://|[\w.-]+:\d+/`)

// Link returns the address at which page opens this room. Parse reads it back as c.
func (c Code) Link(page *url.URL) string {
	u := *page
	u.Fragment = c.String()
	if u.Path == "" {
		u.Path = "/"
	}
	switch implied := ServerOf(&u); {
	case implied == c.server:
		u.Fragment = c.words
	case c.server == "":
		u.Path = "/index.html"
	}
	return u.String()
}

// ServerLink returns the link to the page at the code's own server, or "" if it names none.
func (c Code) ServerLink() string {
	address := c.server
	if !strings.Contains(address, "://") {
		address = "ws://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "ws" && u.Scheme != "wss" {
		return ""
	}
	return c.Link(&url.URL{Scheme: "http" + u.Scheme[len("ws"):], Host: u.Host, Path: strings.TrimSuffix(u.Path, "/") + "/"})
}

// ServerOf returns the meeting place that a page's address implies, or "" if it implies none.
func ServerOf(page *url.URL) string {
	switch {
	case page.Path != "/" && page.Path != "":
		return ""
	case page.Scheme == "https":
		return "wss://" + page.Host
	case page.Port() == "":
		return net.JoinHostPort(page.Hostname(), "80")
	}
	return page.Host
}

// unlink returns the code in a link, with the link's server unless it names its
// own. It returns any other text as it is.
func unlink(text string) (string, error) {
	at := linkStart.FindStringIndex(text)
	if at == nil || strings.Contains(text[:at[0]], "@") { // a server's address, after the words
		return text, nil
	}
	address := strings.TrimRightFunc(strings.Fields(text[at[0]:])[0], surrounds)
	if !strings.HasSuffix(text[:at[1]], "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Host == "":
		return "", lang.Errorf("that link cannot be read: copy it again, or enter the four words")
	case u.Fragment == "":
		return "", lang.Errorf(`that link has no room code after a "#": copy all of it, or enter the four words`)
	case strings.Contains(u.Fragment, "@") || ServerOf(u) == "":
		return u.Fragment, nil
	}
	return u.Fragment + "@" + ServerOf(u), nil
}
