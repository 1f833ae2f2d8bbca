package mesh

// The public services that a player gets with no set-up. All are free and
// promise nothing, so there are several, run by different people, and any one
// broker or relay is enough. They carry sealed signaling only, never the game.
//
// Those with no port are on 443, which offices and campuses leave open.
var (
	publicMQTT = []string{
		"wss://public:public@public.cloud.shiftr.io", // Its operator publishes that login.
		"wss://test.mosquitto.org:8081/mqtt",
		"wss://broker.emqx.io:8084/mqtt",
	}
	publicNostr = []string{
		"wss://relay.primal.net",
		"wss://purplerelay.com",
	}
	publicSTUN = []string{
		"stun:stun.cloudflare.com:3478",
		"stun:stun.l.google.com:19302",
	}
)
