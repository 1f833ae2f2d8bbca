package mesh

// The public services that a player gets with no set-up. All are free and
// promise nothing, so there are several, run by different people, and any one
// broker or relay is enough. They carry sealed signaling only, never the game.
var (
	publicMQTT = []string{
		"wss://test.mosquitto.org:8081/mqtt",
		"wss://broker.emqx.io:8084/mqtt",
	}
	publicNostr = []string{
		"wss://relay.damus.io",
		"wss://nos.lol",
		"wss://relay.primal.net",
	}
	publicSTUN = []string{
		"stun:stun.cloudflare.com:3478",
		"stun:stun.l.google.com:19302",
	}
)
