package server

import "golang.org/x/time/rate"

// A resource is something that a client holds for a while.
type resource int

const (
	webSockets  resource = iota // TCP connections to the signaling port, upgraded or not
	places                      // WebSockets in a room
	turnSockets                 // TCP connections to the TURN port
	allocations                 // relayed addresses
	resources
)

type quota struct{ each, all int }

type rateLimit struct {
	perSecond rate.Limit
	burst     int
}

func (p rateLimit) limiter() *rate.Limiter { return rate.NewLimiter(p.perSecond, p.burst) }

type limits struct {
	hold        [resources]quota
	messages    rateLimit // envelopes, pings and new connections
	datagrams   rateLimit // for each connection: as many as a player forwards for one peer
	files       rateLimit // of the page, which has about ten
	permissions rateLimit // peers named to the relay
	relayed     rateLimit // bytes, for each client and for each room
	roomSize    int
	backlog     int // bytes that wait for one connection
	clients     int
}

// standardLimits are set by 32 players behind one address, with room to spare.
// They have 992 connections to each other, and each connection takes an
// allocation by UDP and another by TCP. In a feast they upload 36 Mbit/s at most.
var standardLimits = limits{
	hold: [resources]quota{
		webSockets:  {each: 256, all: 20_000},
		places:      {each: 128, all: 10_000},
		turnSockets: {each: 2048, all: 8192},
		allocations: {each: 4096, all: 12_000},
	},
	messages:    rateLimit{500, 16_000},
	datagrams:   rateLimit{4000, 4000},
	files:       rateLimit{4, 700},
	permissions: rateLimit{200, 32_000},
	relayed:     rateLimit{40e6 / 8, 4 << 20},
	roomSize:    128,
	backlog:     1 << 20,
	clients:     50_000,
}
