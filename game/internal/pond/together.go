package pond

import "math"

const (
	// wholePar is par in the shoal's tally. Each act is counted as a share of par
	// at that moment, so the meter stays put as players come and go.
	wholePar = 100_000

	// These are shares of par, so that a pike matters as much in a quiet song as in a loud one.
	caughtShare = 0.01
	lostShare   = 0.05
	stungShare  = 0.005

	savedPoints = 100 // the rescuer's own
)

// starShares is the share of par that each star takes.
var starShares = [MostStars]float64{0.23, 0.54, 0.68}

// togetherHelpings serves in several places at once, so that a shoal does best to spread out.
func togetherHelpings(players int) float64 { return math.Pow(float64(max(1, players)), 0.6) }

// togetherPar returns what that many faultless players make of a song's food,
// with streaks and runs. More fish leave less uneaten.
func togetherPar(plan *Plan, players int) float64 {
	share := 1.85 - 0.8*math.Pow(float64(max(1, players)), -0.8)
	return max(1, share*plan.Points*togetherHelpings(players))
}

func togetherScore(a Act) (own, shoal Tally) {
	a.Behind = 0
	own = a.tally()
	share, crowd := 0.0, max(1, float64(a.Players)/2) // the more players, the less one mishap costs
	switch {
	case a.Deed == Ate && !a.Wild: // the stars are the players' to earn
		share = float64(own.Earned) / togetherPar(a.Plan, a.Players)
	case a.Deed == WasStung && !a.Wild:
		share = -stungShare / crowd
	case a.Deed == WasCaught && !a.Wild:
		share = -caughtShare / crowd
	case a.Deed == WasLost:
		share = -lostShare / crowd
	case a.Deed == SavedFriend:
		own.Earned = savedPoints
	}
	if share < 0 {
		return own, Tally{Lost: uint32(min(int(-share*wholePar), a.TeamPoints))}
	}
	return own, Tally{Earned: uint32(share * wholePar)}
}

// meter spaces the stars evenly, whatever share of par each takes.
func meter(share float64) int {
	from := 0.0
	for star, to := range starShares {
		if share < to {
			return star*Star + int(Star*(share-from)/(to-from))
		}
		from = to
	}
	return MostStars * Star
}
