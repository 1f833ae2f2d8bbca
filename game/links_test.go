package game

import (
	"net/netip"
	"testing"

	"shoal/game/internal/view"
	"shoal/internal/share"
	"shoal/net/invite"
	"shoal/net/link"
)

type fixedLink share.Link

func (l fixedLink) Link() share.Link { return share.Link(l) }
func (fixedLink) Serve()             {}

func TestAnInvitationLinksToTheSiteUnlessThePageIsServed(t *testing.T) {
	room := view.Connection{State: view.InRoom, Code: invite.New("").String()}
	l := links{source: fixedLink{CanServe: true}}
	for site, want := range map[string]string{
		"https://example.org/shoal/":         "https://example.org/shoal/#",
		"example.org/shoal/":                 "https://example.org/shoal/#",
		"https://example.org/shoal/#a-b-c-d": "https://example.org/shoal/#",
		"example.org":                        "https://example.org/index.html#",
	} {
		if got := l.to(room, site); got != (share.Link{URL: want + room.Code, CanServe: true}) {
			t.Errorf("%s gave %+v", site, got)
		}
	}
	if got := l.to(room, "ftp://example.org"); got.URL != "" || got.Failure == nil {
		t.Errorf("a site that is no web address gave %+v", got)
	}
	if got := l.to(view.Connection{State: view.Joining, Code: room.Code}, "example.org"); got.URL != "" {
		t.Errorf("a room that has not been entered gave %+v", got)
	}
	l.source = fixedLink{URL: "served"}
	if got := l.to(room, "example.org"); got.URL != "served" {
		t.Errorf("a page that is being served gave %+v", got)
	}
}

func TestNoLinkIsOfferedThatLeadsNowhere(t *testing.T) {
	code := invite.New("192.168.1.5:7274")
	successor := netip.MustParseAddrPort("192.168.1.6:7274")
	for name, c := range map[string]struct {
		reach      link.Reach
		site, want string
	}{
		"all is well":             {link.Reach{}, "example.org/shoal/", code.ServerLink()},
		"the inviter has left":    {link.Reach{ServerDown: true}, "", ""},
		"a friend has taken over": {link.Reach{ServerDown: true, Successor: successor}, "", "http://192.168.1.6:7274/#" + code.Words()},
		"a site is left":          {link.Reach{ServerDown: true}, "example.org/shoal/", "https://example.org/shoal/#" + code.String()},
		"a site, but no internet": {link.Reach{ServerDown: true, Offline: true}, "example.org/shoal/", ""},
	} {
		l := links{source: fixedLink{URL: code.ServerLink()}, usualSite: c.site}
		if got := l.to(view.Connection{State: view.InRoom, Code: code.String(), Reach: c.reach}, ""); got.URL != c.want || (got.Failure != nil) != (c.want == "") {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
