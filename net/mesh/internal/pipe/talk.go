package pipe

import (
	"strings"

	"github.com/pion/webrtc/v4"
)

const (
	// maxCandidates keeps a description within one signaling message, and
	// bounds the addresses that the other end can make us try.
	maxCandidates = 40
	// maxLocal leaves room for what STUN and TURN find later, on a machine
	// with a great many adapters.
	maxLocal = 24

	candidatePrefix = "a=candidate:"
)

// A talk is the trade of descriptions that sets a connection up. Candidates
// trickle, but each description repeats all before it, so that it does not
// matter which are lost or in what order the rest come.
type talk struct {
	pc     *webrtc.PeerConnection
	found  chan *webrtc.ICECandidate
	ours   []string        // our SDP, then a line for each candidate
	theirs map[string]bool // the candidates that Pion has been given
}

func newTalk(pc *webrtc.PeerConnection) *talk {
	t := &talk{pc: pc, found: make(chan *webrtc.ICECandidate, 4*maxCandidates), theirs: map[string]bool{}}
	pc.OnICECandidate(func(candidate *webrtc.ICECandidate) {
		select {
		case t.found <- candidate:
		default:
		}
	})
	return t
}

// begin makes an offer, or the answer to one, and starts to gather candidates.
func (t *talk) begin(offer string) error {
	var ours webrtc.SessionDescription
	var err error
	if offer == "" {
		ours, err = t.pc.CreateOffer(nil)
	} else if err = t.hear(offer, webrtc.SDPTypeOffer); err == nil {
		ours, err = t.pc.CreateAnswer(nil)
	}
	if err != nil {
		return err
	}
	t.ours = []string{ours.SDP}
	return t.pc.SetLocalDescription(ours)
}

// answered reports whether the other end has described itself.
func (t *talk) answered() bool { return t.pc.RemoteDescription() != nil }

// add puts one of our candidates in our description, if there is room for it.
// Pion marks the end of gathering with nil.
func (t *talk) add(candidate *webrtc.ICECandidate) bool {
	if candidate == nil || len(t.ours) > maxCandidates || len(t.ours) > maxLocal && candidate.Typ == webrtc.ICECandidateTypeHost {
		return false
	}
	t.ours = append(t.ours, "a="+candidate.ToJSON().Candidate+"\r\n")
	return true
}

// hear gives Pion whatever is new in the other end's description. Only the
// first one's SDP counts, and that is taken as being of the given type.
func (t *talk) hear(description string, as webrtc.SDPType) error {
	sdp, candidates := split(description)
	if !t.answered() {
		if err := t.pc.SetRemoteDescription(webrtc.SessionDescription{Type: as, SDP: sdp}); err != nil {
			return err
		}
	}
	for _, candidate := range candidates {
		if !t.theirs[candidate] && len(t.theirs) < maxCandidates {
			t.theirs[candidate] = true
			_ = t.pc.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}) // One bad address does not spoil the rest.
		}
	}
	return nil
}

// split takes the candidates out of a description.
func split(description string) (sdp string, candidates []string) {
	var rest strings.Builder
	for line := range strings.Lines(description) {
		if strings.HasPrefix(line, candidatePrefix) {
			candidates = append(candidates, strings.TrimSpace(line[len("a="):]))
		} else {
			rest.WriteString(line)
		}
	}
	return rest.String(), candidates
}
