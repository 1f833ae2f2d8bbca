package pipe

import (
	"strings"
	"sync/atomic"
	"time"
)

const (
	// maxCandidates keeps a description within one signaling message, and
	// bounds the addresses that the other end can make us try.
	maxCandidates = 40
	// maxHostCandidates leaves room for what STUN and TURN find later, on a
	// machine with a great many adapters.
	maxHostCandidates = 24
	// headStart is about what it takes to find a direct route across a continent.
	// Relayed candidates are held back that long, since a browser takes the first route that works.
	headStart = 300 * time.Millisecond
)

// A trickle tracks the ICE candidates that two ends trade. A description is the
// SDP, then a line for each candidate so far. So it does not matter which
// descriptions are lost, or in what order the rest come.
type trickle struct {
	described chan<- string
	ours      atomic.Int32
	theirs    map[string]bool // nil until the first description
}

// describe adds a candidate of ours to the description, if there is room for it.
func (t *trickle) describe(candidate string) {
	add := func() {
		if t.ours.Add(1) <= maxCandidates {
			offerTo(t.described, "a="+candidate+"\r\n")
		}
	}
	if strings.Contains(candidate, " typ relay") {
		time.AfterFunc(headStart, add)
	} else if !strings.Contains(candidate, " typ host") || t.ours.Load() < maxHostCandidates {
		add()
	}
}

// hear gives the SDP of the first description to setRemote, and each new candidate to add.
func (t *trickle) hear(description string, setRemote func(sdp string) error, add func(candidate string)) error {
	sdp, candidates := split(description)
	if t.theirs == nil {
		t.theirs = map[string]bool{}
		if err := setRemote(sdp); err != nil {
			return err
		}
	}
	for _, candidate := range candidates {
		if !t.theirs[candidate] && len(t.theirs) < maxCandidates {
			t.theirs[candidate] = true
			add(candidate)
		}
	}
	return nil
}

// split takes the candidates out of a description.
func split(description string) (sdp string, candidates []string) {
	var rest strings.Builder
	for line := range strings.FieldsFuncSeq(description, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if strings.HasPrefix(line, "a=candidate:") {
			candidates = append(candidates, line[len("a="):])
		} else {
			rest.WriteString(line + "\r\n")
		}
	}
	return rest.String(), candidates
}
