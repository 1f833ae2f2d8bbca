package pond

// The numbers that balance the game are in this file, but for those of one mode.
// Speeds are in pond units a second. Girth runs from 0, starved, to 1.

// Swimming.
const (
	topSpeed    = 320  // crosses the pond in five seconds
	cruiseSpeed = 115  // with nowhere to go: calm enough to leave the window open
	cornerSpeed = 0.32 // the share of top speed kept with the target behind; it makes turns tight
	thrust      = 900  // units a second, each second
	thinTurn    = 7.0  // radians a second
	fatTurn     = 4.4
	fatDrag     = 0.08 // the share of top speed that the fattest fish loses
	arrival     = 26   // this near, the target is reached; wider than the tightest turn, so no fish orbits
	easeWithin  = 90   // this near, the fish begins to ease off
	driftDecay  = 0.9  // of a shove, each tick

	// MaxSpeed is more than any honest fish reaches.
	MaxSpeed = 800
)

// Growing and starving.
const (
	startGirth  = 0.6
	startLength = 124
	fryGirth    = 0.35

	// FryLength and MaxLength bound a fish, from nose to tail.
	FryLength = 92
	MaxLength = 180

	mealGirth  = 0.03
	mealLength = 1.1

	// FryDelay is how long a fish that starves in a feast sits out.
	FryDelay = 3 * Second
)

// Dashing, shoving and stings.
const (
	dashSpeed  = 700
	dashThrust = 6000
	dashTurn   = 0.3 // the share of its turning that a dashing fish keeps
	dashCost   = 0.09
	dashSpare  = 0.03 // a fish will not dash itself to death

	// DashTicks is how long a dash lasts, and DashRest how long until the next.
	DashTicks = 18
	DashRest  = 50

	// A dash on the beat is free, faster, easier to steer, and bites wider.
	flowSpeed  = 790
	flowTurn   = 1.3
	flowThrust = 2000       // between the dashes of a run, so that one does not carry the fish past its food
	flowReach  = 1.25       // how much wider it bites
	runLapse   = 4 * Second // without another dash on the beat
	// FullRun is how many dashes on the beat open a ring of food.
	FullRun = 6
	// MaxRun is where counting goes round. It is a whole number of full runs.
	MaxRun = 40 * FullRun

	shoveShare = 0.5 // of the overlap undone each tick: soft enough to hide the copy's error
	shoveKick  = 5.0 // drift gained for each unit of overlap

	// MaxDrift bounds the sideways speed from shoves and stings.
	MaxDrift = 320

	stingCost = 0.12
	stingKick = 240
	stunSpeed = 45

	// StunTicks is how long a sting stuns, and NumbTicks how long until a fish can be stung again.
	StunTicks = 55
	NumbTicks = 170

	// HeldTicks is how long a pike's bubble lasts, unless a friend pops it.
	HeldTicks = 7 * 60
	leastHeld = 70 // so that everyone has seen it before it pops
	// BubbleRadius is its size.
	BubbleRadius = 78
)

// Food.
const (
	// PelletLife is how long a pellet lasts.
	PelletLife = 6 * Second

	pelletRadius = 9
	goldenRadius = 13
	biteReach    = 0.17 // of the fish's length, about its mouth

	goldenShare  = 0.3  // the share of a feast's patterns that hold a golden pellet
	arcEnergy    = 0.35 // quieter music trickles
	ringEnergy   = 0.7
	bloomPellets = 4
	burstPellets = 12
)

// Scoring.
const (
	pelletPoints   = 10
	goldenPoints   = 40
	streakWindow   = 3 * Second / 2
	streakPoints   = 2 // more for each bite of a streak
	longestPaid    = 8 // a longer streak earns no more
	underdogShare  = 0.5
	underdogMargin = 600  // this far behind the leader, a bite is worth underdogShare more
	runShare       = 0.15 // how much more a bite is worth in a full run on the beat
	pearlPoints    = 200
	stingPoints    = 50 // lost
)

// Bodies.
const (
	// PearlRadius, JellyRadius and ClamRadius are the bodies' sizes.
	PearlRadius = 26
	JellyRadius = 36
	ClamRadius  = 74

	// MaxPearlSpeed is under one radius a tick, so that the pearl cannot skip a rock.
	MaxPearlSpeed = 760
	// MaxSpin is in radians a second.
	MaxSpin = 12

	// PushRest is the fewest ticks between one fish's pushes.
	PushRest = 3

	pearlMass   = 0.8 // a new fish is about 1
	pearlDrag   = 0.988
	pearlBounce = 0.72
	pearlRest   = 4 // slower than this it stops, and so costs no bandwidth

	jellyPulse = 130 // ticks from one pulse to the next
	jellyPush  = 210
	jellyDrag  = 0.975

	clamOpen = 9 * Second
	clamShut = 3 * Second

	// PearlDelay is how long a clam keeps a pearl before a new one appears, and
	// KickoffDelay the same in a pearl match.
	PearlDelay   = 7 * Second
	KickoffDelay = 3 * Second
	// JellyLife is how long a jellyfish stays.
	JellyLife = 50 * Second
)

// Company is how many fish a small room is filled to with wild koi.
const Company = 4
