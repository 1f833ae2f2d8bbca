//go:build !js

package mesh

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"testing"

	"shoal/net/internal/adapter"
)

func adapterAt(name, address, hardware string) adapter.Address {
	card, _ := net.ParseMAC(hardware)
	ip := netip.MustParseAddr(address)
	return adapter.Address{Interface: net.Interface{Name: name, HardwareAddr: card}, Prefix: netip.PrefixFrom(ip, 24)}
}

const realCard = "3c:22:fb:00:00:01"

func TestTheWiFiIsOfferedFirstWhateverTheOrderOrTheDefaultRoute(t *testing.T) {
	wifi := adapterAt("wlan0", "192.168.1.5", realCard)
	others := []adapter.Address{
		adapterAt("zt0", "10.147.17.2", realCard),
		adapterAt("wg0", "10.8.0.2", ""),
		adapterAt("Radmin VPN", "26.1.2.3", realCard),
		adapterAt("vboxnet0", "192.168.56.1", realCard),
		adapterAt("Ethernet 2", "192.168.57.1", "0a:00:27:00:00:0c"),
		adapterAt("vEthernet (WSL)", "172.20.0.1", "00:15:5d:01:02:03"),
		adapterAt("docker0", "172.17.0.1", realCard),
	}
	for _, route := range []netip.Addr{{}, wifi.Prefix.Addr(), others[0].Prefix.Addr(), others[1].Prefix.Addr()} {
		if got := bestFirst(append(slices.Clone(others), wifi), route); got[0] != wifi.Prefix.Addr() || len(got) != len(others)+1 {
			t.Errorf("with the default route from %v: %v", route, got)
		}
	}
}

func TestAddressesThatNobodyCanReachAreLeftOutAndTheRestAreRanked(t *testing.T) {
	got := bestFirst([]adapter.Address{
		adapterAt("lo", "127.0.0.1", ""),
		adapterAt("docker0", "172.17.0.1", realCard),
		adapterAt("tailscale0", "100.64.0.7", ""),
		adapterAt("eth1", "10.0.0.9", realCard),
		adapterAt("eth1", "fe80::1", realCard),
		adapterAt("eth1", "2001:db8::5", realCard),
		adapterAt("vEthernet (External)", "192.168.1.5", "00:15:5d:01:02:03"),
	}, netip.MustParseAddr("192.168.1.5"))
	if want := "[192.168.1.5 10.0.0.9 100.64.0.7 2001:db8::5 172.17.0.1]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
