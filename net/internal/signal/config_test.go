package signal

import (
	"strings"
	"testing"
)

func TestAddressesAsPeopleWriteThemAreAccepted(t *testing.T) {
	for _, c := range []Config{
		{},
		{Server: "example.org:7273"},
		{Server: " [2001:db8::1]:7273 "},
		{Server: "WSS://Example.org/shoal"},
		{MQTT: []string{"tcp://example.org", "mqtts://ann:pw@example.org:8883", "wss://example.org:8084/mqtt"}},
		{Nostr: []string{"wss://example.org"}},
	} {
		if err := c.Validate(); err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestABadAddressSaysWhatIsWrongWithIt(t *testing.T) {
	for want, c := range map[string]Config{
		"has no port":             {Server: "example.org"},
		"from 1 to 65535":         {Server: "example.org:70000"},
		"ws:// or wss://":         {Server: "https://example.org"},
		"cannot be read":          {Server: ":7273"},
		"tcp://":                  {MQTT: []string{"example.org:1883"}},
		`address "example.org:x"`: {MQTT: []string{"tcp://ann:hunter2@example.org:x"}},
		"the Nostr address":       {Nostr: []string{"wss://example.org", ""}},
	} {
		if err := c.Validate(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: got %v, want %q", c, err, want)
		}
	}
	if (Config{Server: "2001:db8::1:7273"}).Validate() == nil {
		t.Error("took an IPv6 address whose port is a guess")
	}
}

func TestAServiceNamedTwiceIsOnePath(t *testing.T) {
	paths := Config{MQTT: []string{"tcp://ann:pw@example.org:1", "tcp://ann:pw@example.org:1 "}}.transports(testTopic)
	if len(paths) != 1 || paths[0].name != "MQTT example.org:1" {
		t.Errorf("got %v", paths)
	}
}

func FuzzAddress(f *testing.F) {
	f.Add("example.org:7273")
	f.Add("wss://a:b@[::1]:1/c?d")
	f.Fuzz(func(t *testing.T, address string) {
		u, err := endpoint{&shoalServe, address}.parse()
		if err != nil && strings.Contains(err.Error(), "\n") || err == nil && (u.Hostname() == "" || !strings.HasPrefix(u.Scheme, "ws")) {
			t.Errorf("got %v, %v", u, err)
		}
	})
}
