package synth

import "strings"

// The lists have 43 and 47 words. Those are primes, so a pair comes round again only after 2,021 seeds.
var (
	titleStarts = strings.Fields(`Amber Midnight Silver Drifting Hidden Copper Sunday Little Restless Velvet Winter Emerald Distant Paper
		Morning Salt Lazy Crooked Indigo Secret Summer Glass Wandering Golden Quiet Electric Northern Coral Rainy Borrowed Marble Early
		Scarlet Sleepless Cinnamon Hollow Autumn Lucky Tangled Pale Wild Honey Faraway`)
	titleEnds = strings.Fields(`Harbour Ripples Lagoon Minnows Tide Lilies Ferry Reeds Estuary Pebbles Undertow Dragonfly Shoreline Bubbles
		Heron Delta Raindrops Lighthouse Waterfall Otters Driftwood Canal Fireflies Sandbar Whirlpool Kingfisher Rapids Islands Fountain
		Willows Anchor Monsoon Seagrass Footbridge Turtles Cove Millpond Sails Grotto Starfish Riverbend Mist Jetty Lotus Breakers Springs Reef`)
)

func titleOf(seed uint64) string {
	return titleStarts[seed%uint64(len(titleStarts))] + " " + titleEnds[seed%uint64(len(titleEnds))]
}
