package game

import (
	"cmp"
	"net/url"
	"strings"

	"shoal/game/internal/view"
	"shoal/internal/lang"
	"shoal/internal/share"
	"shoal/net/invite"
)

var (
	errServerDown = lang.Errorf("there is no link, because the computer that served the page does not answer")
	errOffline    = lang.Errorf("there is no link, because no meeting place on the internet answers")
)

// links finds the invitation's link: to a page that is being served for the
// room, or else to a static site. It offers none that would lead nowhere.
type links struct {
	source    share.Source // may be nil
	usualSite string

	from linkInputs
	link share.Link
}

type linkInputs struct {
	served share.Link
	room   view.Connection
	site   string
}

func (l *links) serve() {
	if l.source != nil {
		l.source.Serve()
	}
}

// to is called at every frame, and so remembers its last answer.
func (l *links) to(room view.Connection, site string) share.Link {
	from := linkInputs{room: view.Connection{State: room.State, Code: room.Code, Reach: room.Reach}, site: cmp.Or(site, l.usualSite)}
	if l.source != nil {
		from.served = l.source.Link()
	}
	if from != l.from {
		l.from, l.link = from, from.choose()
	}
	return l.link
}

func (in linkInputs) choose() share.Link {
	link, reach := in.served, in.room.Reach
	code, err := invite.Parse(in.room.Code)
	if err != nil || link.Local || in.room.State != view.InRoom && in.room.State != view.Reconnecting {
		return link
	}
	if reach.Successor.IsValid() {
		link.URL, link.Local = code.At(reach.Successor.String()).ServerLink(), true
		return link
	}
	if reach.ServerDown && sameHost(link.URL, code.ServerLink()) {
		link.URL, link.Failure = "", errServerDown
	}
	if link.URL == "" && in.site != "" && !reach.Offline {
		link.URL, link.Failure = staticLink(code, in.site)
	}
	if link.URL != "" && reach.Offline {
		link.URL, link.Failure = "", errOffline
	}
	return link
}

func sameHost(a, b string) bool {
	first, err1 := url.Parse(a)
	second, err2 := url.Parse(b)
	return err1 == nil && err2 == nil && first.Host == second.Host
}

// staticLink takes a site's address as a person would type it, or copy it from a room that they were in.
func staticLink(code invite.Code, site string) (string, error) {
	if !strings.Contains(site, "://") {
		site = "https://" + site
	}
	page, err := url.Parse(site)
	if err != nil || page.Host == "" || page.Scheme != "https" && page.Scheme != "http" {
		return "", lang.Errorf("the site in Settings is not a web address: write it like https://example.org/shoal/")
	}
	return code.Link(page), nil
}
