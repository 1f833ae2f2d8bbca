package iceurl

import "testing"

func TestAMistypedIPv6AddressIsRefusedAndARightOneRead(t *testing.T) {
	for url, port := range map[string]int{
		"stun:[::1]t3478": 0, "turn:[::1]]": 0, "stun:[::1]/": 0, "stun:example.org:0": 0,
		"stun:[::1]": 3478, "turn:[::1]?transport=tcp": 3478, "turns:[::1]:443": 443,
	} {
		if uri, err := Parse(url); (err != nil) != (port == 0) || err == nil && uri.Port != port {
			t.Errorf("Parse(%q) = %v, %v", url, uri, err)
		}
	}
}
