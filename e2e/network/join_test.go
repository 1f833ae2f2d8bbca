//go:build e2e && linux

package network_test

import (
	"slices"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

// A setting is two machines, what both are told, and the route that they should find.
type setting struct {
	machines []*rig.Machine
	flags    []string
	route    string
}

func onOneLAN(home *rig.Home) []*rig.Machine { return []*rig.Machine{home.Machine(), home.Machine()} }

var settings = map[string]func(testing.TB, *rig.Lab) setting{
	"OnOneMachineWithOnlyLoopback": func(t testing.TB, _ *rig.Lab) setting {
		m := rig.Isolated(t)
		return setting{[]*rig.Machine{m, m}, nil, "direct"}
	},
	"OnALANWithNoRouter": func(_ testing.TB, lab *rig.Lab) setting {
		return setting{onOneLAN(lab.Home(rig.Offline)), nil, "direct"}
	},
	"OnALANWithOnlyIPv6": func(_ testing.TB, lab *rig.Lab) setting {
		return setting{onOneLAN(lab.Home(rig.OfflineIPv6)), nil, "direct"}
	},
	"OnALANWhileEveryServiceIsDead": func(_ testing.TB, lab *rig.Lab) setting {
		home := lab.Home(rig.Cone)
		home.Cut()
		return setting{onOneLAN(home), []string{"--server", serveAddress, "--mqtt", mqttURL, "--nostr", nostrURL, "--ice", stunURL}, "direct"}
	},
	"OnALANThatDropsBroadcasts": func(t testing.TB, lab *rig.Lab) setting {
		mosquitto(t, lab, "")
		machines := onOneLAN(lab.Home(rig.Cone))
		machines[0].DropBroadcasts()
		machines[1].DropBroadcasts()
		return setting{machines, []string{"--mqtt", mqttURL}, "direct"}
	},
	"ByAnAdapterThatIsNotTheDefault": func(_ testing.TB, lab *rig.Lab) setting {
		laptop, shared := lab.Home(rig.Cone).Machine(), lab.Home(rig.Offline)
		lab.Home(rig.Offline).Plug(laptop)
		shared.Plug(laptop)
		return setting{[]*rig.Machine{laptop, shared.Machine()}, nil, "direct"}
	},
	"ByMQTTAlone": func(t testing.TB, lab *rig.Lab) setting {
		mosquitto(t, lab, "")
		coturn(t, lab)
		return setting{homes(lab, rig.Cone, rig.Cone), []string{"--mqtt", mqttURL, "--ice", stunURL}, "direct"}
	},
	"ByMQTTOverSecureWebSocket": func(t testing.TB, lab *rig.Lab) setting {
		machines := homes(lab, rig.Cone, rig.Cone)
		mosquitto(t, lab, secureListener(certificate(t, machines...)))
		coturn(t, lab)
		return setting{machines, []string{"--mqtt", mqttWSSURL, "--ice", stunURL}, "direct"}
	},
	"ByNostrAlone": func(t testing.TB, lab *rig.Lab) setting {
		nostr(lab)
		coturn(t, lab)
		return setting{homes(lab, rig.Cone, rig.Cone), []string{"--nostr", nostrURL, "--ice", stunURL}, "direct"}
	},
	"ByShoalServeAlone": func(_ testing.TB, lab *rig.Lab) setting {
		serve(lab)
		return setting{homes(lab, rig.Cone, rig.Cone), []string{"--server", serveAddress}, "direct"}
	},
	"ByShoalServeBehindATLSProxy": func(t testing.TB, lab *rig.Lab) setting {
		machines := homes(lab, rig.Cone, rig.Cone)
		lab.Server.Shoal("serve", "--listen", "127.0.0.1:7273", "--behind-proxy", "--public-ip", rig.ServerIP)
		lab.Server.AwaitPort("127.0.0.1:7273")
		tlsProxy(t, lab, certificate(t, machines...), "127.0.0.1:7273")
		return setting{machines, []string{"--server", "wss://" + rig.ServerIP + "/Our-Pond"}, "direct"}
	},
	"FromAHomeAndAHotspotWithNoRelay": func(t testing.TB, lab *rig.Lab) setting {
		mosquitto(t, lab, "")
		coturn(t, lab)
		return setting{homes(lab, rig.Cone, rig.Symmetric), []string{"--mqtt", mqttURL, "--ice", stunURL}, "direct"}
	},
	"BehindSymmetricNATsByCoturn": func(t testing.TB, lab *rig.Lab) setting {
		mosquitto(t, lab, "")
		coturn(t, lab)
		return setting{homes(lab, rig.Symmetric, rig.Symmetric), []string{"--mqtt", mqttURL, "--ice", coturnURL}, "relay"}
	},
	"FromTwoHomesWithNoUDPByAServerWithNoTURN": func(_ testing.TB, lab *rig.Lab) setting {
		lab.Server.Shoal("serve")
		lab.Server.AwaitPort(serveAddress)
		return setting{homes(lab, rig.NoUDP, rig.NoUDP), []string{"--server", serveAddress}, "relay"}
	},
	"FromHomesWithOnlyIPv6": func(_ testing.TB, lab *rig.Lab) setting {
		address := "[" + rig.ServerIPv6 + "]:7273"
		lab.Server.Shoal("serve", "--public-ip", rig.ServerIPv6)
		lab.Server.AwaitPort(address)
		return setting{homes(lab, rig.IPv6Only, rig.IPv6Only), []string{"--server", address}, "direct"}
	},
}

func TestTwoFriendsMeet(t *testing.T) {
	t.Parallel()
	for name, build := range settings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := build(t, rig.NewLab(t))
			players := gather(t, s.machines, append(s.flags, "--log-frames")...)
			awaitRoute(t, players[0], players[1], s.route)
			awaitSwimming(t, players[0], players[1])
		})
	}
}

// The log calls both the server's WebSocket and its TURN a relay, so this counts packets.
func TestFriendsWithNoDirectRouteMoveToOurTURN(t *testing.T) {
	t.Parallel()
	for name, kinds := range map[string][]rig.Kind{
		"BehindSymmetricNATs":   {rig.Symmetric, rig.Symmetric},
		"FromAHomeWithNoUDP":    {rig.Cone, rig.NoUDP},
		"FromTwoHomesWithNoUDP": {rig.NoUDP, rig.NoUDP},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lab := rig.NewLab(t)
			serve(lab)
			atTURN := lab.Server.CountPackets(3478)
			players := gather(t, homes(lab, kinds...), "--server", serveAddress, "--log-frames")
			rig.Eventually(t, "the game to pass through TURN", func() bool { return atTURN() > 600 })
			awaitRoute(t, players[0], players[1], "relay")
			awaitSwimming(t, players[0], players[1])
		})
	}
}

func TestADesktopThatJoinsByAddressNeedsNoUDPAndGoesDirectWhenItCan(t *testing.T) {
	t.Parallel()
	home := rig.NewLab(t).Home(rig.Offline)
	inviter, guest := home.Machine(), home.Machine()
	guest.DropUDP()
	ann := inviter.Bot("--web", ":7274", "--log-frames")
	cat := join(home.Machine(), ann, "--log-frames") // by the LAN, and so not at Ann's server
	guest.AwaitPort("192.168.1.10:7274")
	bob := guest.Bot(ann.Code()+"@192.168.1.10:7274", "--log-frames")
	for _, other := range []*rig.Player{ann, cat} {
		awaitRoute(t, bob, other, "forwarded")
		awaitSwimming(t, bob, other)
	}

	guest.AllowUDP()
	for _, other := range []*rig.Player{ann, cat} {
		awaitRoute(t, bob, other, "direct")
	}
	if left := slices.Concat(ann.Events("left"), bob.Events("left"), cat.Events("left")); len(left) > 0 {
		t.Errorf("the move was not smooth: %s", left[0].Line)
	}
}

func TestACodeWithAServerNeedsNoFlag(t *testing.T) {
	t.Parallel()
	lab := rig.NewLab(t)
	serve(lab)
	ann := lab.Home(rig.Cone).Machine().Bot("--server", serveAddress)
	awaitOneRoom(t, ann, join(lab.Home(rig.Cone).Machine(), ann))
}

func TestARoomOpenedOfflineIsFoundOnceTheCableIsIn(t *testing.T) {
	t.Parallel()
	home, laptop := rig.NewLab(t).Home(rig.Offline), rig.Isolated(t)
	ann := laptop.Bot()
	awaitOneRoom(t, ann, join(laptop, ann)) // So its signaling has surely started.
	home.Plug(laptop)
	bob := join(home.Machine(), ann)
	ann.Await("joined", rig.About(bob.ID()))
}

func TestTwoPlayersWithNoRoutePlayThroughAThirdUntilThereIsOne(t *testing.T) {
	t.Parallel()
	lab := rig.NewLab(t)
	mosquitto(t, lab, "")
	coturn(t, lab)
	left, right := lab.Home(rig.Cone), lab.Home(rig.Cone)
	left.Block(right)
	machines := []*rig.Machine{lab.Home(rig.Cone).Machine(), left.Machine(), right.Machine()}
	players := gather(t, machines, "--mqtt", mqttURL, "--ice", stunURL, "--log-frames")
	third, ann, bob := players[0], players[1], players[2]
	awaitRoute(t, ann, bob, "forwarded")
	awaitSwimming(t, ann, bob)

	left.Unblock()
	awaitRoute(t, ann, bob, "direct")
	third.Stop()
	awaitOneRoom(t, ann, bob)
	awaitSwimming(t, ann, bob)
}

// It runs alone: nine players starting on two cores leave nothing for another test.
func TestEightWhoJoinAtOnceEndInOneRoomWithOneHost(t *testing.T) {
	lab := rig.NewLab(t)
	serve(lab)
	var machines []*rig.Machine
	for range 3 {
		home := lab.Home(rig.Cone)
		home.Set(ordinary)
		machines = append(machines, home.Machine(), home.Machine(), home.Machine())
	}
	gather(t, machines, "--server", serveAddress)
}

func TestAGameOutlivesItsSignalingAndANewcomerJoinsWhenAnyReturns(t *testing.T) {
	t.Parallel()
	lab := rig.NewLab(t)
	coturn(t, lab)
	services := []func() *rig.Process{
		func() *rig.Process { return lab.Server.Shoal("serve") },
		func() *rig.Process { return mosquitto(t, lab, "") },
		func() *rig.Process { return nostr(lab) },
	}
	var running []*rig.Process
	for _, start := range services {
		running = append(running, start())
	}
	flags := []string{"--server", serveAddress, "--mqtt", mqttURL, "--nostr", nostrURL, "--ice", stunURL}
	players := gather(t, homes(lab, rig.Cone, rig.Cone), flags...)

	for _, service := range running {
		service.Kill()
	}
	awaitPlay(t, players...)
	elsewhere := lab.Home(rig.Cone).Machine()
	for _, start := range services {
		service := start()
		newcomer := join(elsewhere, players[0], flags...)
		awaitOneRoom(t, players[0], players[1], newcomer)
		newcomer.Stop()
		service.Kill()
	}
	for i, p := range players {
		if left := p.Events("left", rig.About(players[1-i].ID())); len(left) > 0 {
			t.Errorf("the game was disturbed: %s", left[0].Line)
		}
	}
}

func TestAFailedJoinSaysWhy(t *testing.T) {
	t.Parallel()
	for want, attempt := range map[string]func(*testing.T, *rig.Lab) *rig.Player{
		"no network": func(_ *testing.T, lab *rig.Lab) *rig.Player {
			ann, unplugged := lab.Server.Bot(), lab.Home(rig.Offline).Machine()
			unplugged.Run("ip", "link", "set", "eth0", "down")
			return join(unplugged, ann, "--server", serveAddress)
		},
		"nobody answers": func(_ *testing.T, lab *rig.Lab) *rig.Player {
			serve(lab)
			ann := lab.Server.Bot("--server", serveAddress)
			ann.Code()
			ann.Stop()
			return join(lab.Home(rig.Cone).Machine(), ann)
		},
		"no route": func(t *testing.T, lab *rig.Lab) *rig.Player {
			mosquitto(t, lab, "")
			coturn(t, lab)
			flags := []string{"--mqtt", mqttURL, "--ice", stunURL}
			return join(lab.Home(rig.Symmetric).Machine(), lab.Home(rig.Symmetric).Machine().Bot(flags...), flags...)
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			p := attempt(t, rig.NewLab(t))
			p.Await("failed")
			if code := p.Wait(); code == 0 || !strings.Contains(p.Stderr(), want) || len(p.Events("room")) > 0 {
				t.Errorf("exited with %d, saying %q", code, p.Stderr())
			}
		})
	}
}
