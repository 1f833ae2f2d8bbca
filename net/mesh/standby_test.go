//go:build !js

package mesh

import (
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"shoal/net/link"
)

func listener(address string, open bool) link.Listener {
	return link.Listener{Address: netip.MustParseAddrPort(address), Open: open}
}

func TestOneDesktopOnTheInvitersNetworkTakesOverWhenItLeaves(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(4)
		slices.SortFunc(players, func(a, b *player) int { return a.id.Compare(b.id) })
		inviter, remote, next, last := players[0], players[1], players[2], players[3]
		inviter.Advertise(listener("192.168.1.5:7274", true))
		remote.Advertise(listener("10.0.0.2:7274", false))
		next.Advertise(listener("192.168.1.6:7274", false))
		last.Advertise(listener("192.168.1.7:7274", false))
		asked := func() (who []*player) {
			time.Sleep(time.Second)
			return slices.DeleteFunc(slices.Clone(players[1:]), func(p *player) bool { return !p.Reach().TakeOver })
		}
		if len(asked()) > 0 {
			t.Error("somebody was asked while the inviter was there")
		}
		check(inviter.Close())
		if who := asked(); !slices.Equal(who, []*player{next}) {
			t.Errorf("%d players were asked, or the wrong one", len(who))
		}
		next.Advertise(link.Listener{}) // Its firewall refuses.
		if who := asked(); !slices.Equal(who, []*player{last}) {
			t.Errorf("%d players were asked next, or the wrong one", len(who))
		}
		if last.Advertise(listener("192.168.1.7:7274", true)); len(asked()) > 0 {
			t.Error("somebody was asked after the takeover")
		}
	})
}

func TestAPhoneThatWakesAloneTriesOnlyTheDesktopsOnItsServersNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var dialled []string
		phone := newStandby(newPeers(link.ID{9}), "192.168.1.5:7274", func(server string) { dialled = append(dialled, server) })
		for i, l := range []link.Listener{listener("192.168.1.5:7274", true), listener("192.168.1.6:7274", false), listener("10.0.0.1:80", true), {}} {
			phone.hear(link.ID{byte(i)}, (&standby{own: l}).frame().body)
		}
		for _, down := range []bool{false, true, false, true} { // as when it merely reconnects
			phone.tick(down)
			time.Sleep(serverGrace)
		}
		if len(dialled) > 0 {
			t.Errorf("it dialled %v too soon", dialled)
		}
		phone.tick(true)
		if phone.tick(true); !slices.Equal(dialled, []string{"192.168.1.6:7274"}) {
			t.Errorf("it dialled %v", dialled)
		}
	})
}
