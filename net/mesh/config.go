package mesh

import (
	"slices"

	"shoal/net/internal/signal"
	"shoal/net/invite"
	"shoal/net/mesh/internal/pipe"
)

// Config says how players find and reach each other. The zero Config uses the
// LAN and the built-in public services.
type Config struct {
	Server   string   // a shoal serve: host:port, or a ws:// or wss:// URL
	MQTT     []string // brokers
	Nostr    []string // relays
	ICE      []string // stun:host:port, or turn:USER:PASSWORD@host:port
	NoPublic bool     // use none of the built-in brokers, relays and STUN servers
	NoLAN    bool     // send and hear no local broadcasts
	PortMap  bool     // ask the router for a port, while in a room
}

// Validate reports the first address that cannot be right, and what it should look like.
func (c Config) Validate() error {
	_, err := c.environment()
	return err
}

// An environment is all that a node touches outside itself.
type environment struct {
	paths   signal.Config
	meet    func(signal.Config, invite.Code) hub // may take a moment
	net     pipe.Network                         // nil for this machine's own
	servers []pipe.Server
	mapPort pipe.Mapper // nil to ask no router
}

// A hub carries messages among the holders of one code, as [signal.Hub] does.
type hub interface {
	Send(plain []byte)
	AddServer(address string)
	Heard() <-chan []byte
	Changed() <-chan struct{}
	Moved() <-chan struct{}
	Doubt()
	Paths() []signal.PathState
	ICE() []signal.ICEServer
	Addresses() []signal.Address
	RouteTo(signal.Address) (signal.Route, bool)
	Datagrams() <-chan []byte
	Close()
}

func (c Config) environment() (environment, error) {
	env := environment{paths: signal.Config{LAN: signal.HasLAN && !c.NoLAN, Server: c.Server, MQTT: c.MQTT, Nostr: c.Nostr}, meet: meet}
	if c.PortMap {
		env.mapPort = pipe.AskRouter(c.NoLAN)
	}
	if !c.NoPublic {
		env.paths.MQTT = slices.Concat(c.MQTT, publicMQTT)
		env.paths.Nostr = slices.Concat(c.Nostr, publicNostr)
		c.ICE = slices.Concat(c.ICE, publicSTUN)
	}
	for _, url := range c.ICE {
		server, err := pipe.ParseServer(url)
		if err != nil {
			return environment{}, err
		}
		env.servers = append(env.servers, server)
	}
	return env, env.paths.Validate()
}

// meet opens the hub of a room.
func meet(paths signal.Config, code invite.Code) hub {
	topic, key := code.Keys()
	return signal.Open(paths, topic, key)
}

// maxOffered bounds the sockets that servers can make each connection open.
const maxOffered = 8

// iceServers returns our own STUN and TURN servers, and those of the offered that
// are usable: one bad entry would make WebRTC refuse every connection.
func (env environment) iceServers(offers []signal.ICEServer) []pipe.Server {
	servers := slices.Clone(env.servers)
	for _, offered := range offers {
		for _, url := range offered.URLs {
			if server, err := pipe.NewServer(url, offered.Username, offered.Credential); err == nil && len(servers) < len(env.servers)+maxOffered {
				servers = append(servers, server)
			}
		}
	}
	return servers
}
