package profile

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"strings"
)

// An identity is the seed of a player's Ed25519 key.
type identity struct {
	Seed []byte `json:"seed"`
}

func newIdentity() *identity {
	id := &identity{Seed: make([]byte, ed25519.SeedSize)}
	rand.Read(id.Seed)
	return id
}

func parseIdentity(text []byte) (*identity, error) {
	var id identity
	if json.Unmarshal(text, &id) != nil || len(id.Seed) != ed25519.SeedSize {
		return nil, errDamaged
	}
	return &id, nil
}

// A player who never chose a name is named from their key, so a change to these
// lists renames them.
var (
	moods = strings.Fields(`
		Amber Breezy Bright Bubbly Calm Cheery Clever Cosy Dainty Dapper Dreamy Eager Fancy Gentle Glossy Golden
		Happy Hazy Jolly Lively Lucky Mellow Merry Misty Nimble Plucky Quiet Rosy Silver Sleepy Sunny Swift`)
	things = strings.Fields(`
		Bream Brook Carp Coral Cove Dace Eddy Fern Fin Goby Guppy Kelp Lagoon Lily Loach Lotus
		Marlin Minnow Newt Otter Pebble Perch Puddle Reed Ripple Shell Splash Sprat Tench Tetra Tide Willow`)
)

// nameFrom deals a name from two random bytes.
func nameFrom(b [2]byte) string {
	return moods[int(b[0])%len(moods)] + " " + things[int(b[1])%len(things)]
}
