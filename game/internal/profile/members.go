package profile

import (
	"encoding/hex"
	"slices"
	"strings"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A keptCode is a wire.Code, as the file has it.
type keptCode struct {
	Words   string   `json:"words"`
	Holders []string `json:"holders,omitempty"`
}

// WithMembership returns the copy with a record of the room's codes and members.
func (r KeptRoom) WithMembership(m wire.Membership) KeptRoom {
	r.Codes, r.Removed = nil, formatIDs(m.Removed)
	for _, c := range m.Codes {
		r.Codes = append(r.Codes, keptCode{c.Words, formatIDs(c.Holders)})
	}
	return r
}

// Membership returns the record of the room's codes and members, which an earlier release's copy lacks.
func (r KeptRoom) Membership() wire.Membership {
	m := wire.Membership{Removed: parseIDs(r.Removed)}
	for _, c := range r.Codes {
		m.Codes = append(m.Codes, wire.Code{Words: c.Words, Holders: parseIDs(c.Holders)})
	}
	return m
}

func formatIDs(ids []link.ID) (texts []string) {
	for _, id := range ids {
		texts = append(texts, id.String())
	}
	return texts
}

// parseIDs leaves out what is no id.
func parseIDs(texts []string) (ids []link.ID) {
	for _, text := range texts {
		if id, err := hex.DecodeString(text); err == nil && len(id) == len(link.ID{}) {
			ids = append(ids, link.ID(id))
		}
	}
	return ids
}

func wordsOf(code string) string {
	words, _, _ := strings.Cut(code, "@")
	return words
}

// hasHad reports whether a code, at any server, is the room's or was once.
func (r KeptRoom) hasHad(code string) bool {
	words := wordsOf(code)
	return wordsOf(r.Code) == words || slices.ContainsFunc(r.Codes, func(c keptCode) bool { return c.Words == words })
}

// Room returns the copy of the room that has a code, or once had it.
func (s *Settings) Room(code string) (KeptRoom, bool) {
	return s.find(func(r KeptRoom) bool { return r.hasHad(code) })
}

// Earlier returns the stored copy that Keep would replace with room.
func (s *Settings) Earlier(room KeptRoom) (KeptRoom, bool) {
	return s.find(func(r KeptRoom) bool { return room.hasHad(r.Code) })
}

func (s *Settings) find(match func(KeptRoom) bool) (KeptRoom, bool) {
	if i := slices.IndexFunc(s.Rooms, match); i >= 0 {
		return s.Rooms[i], true
	}
	return KeptRoom{}, false
}

// NoteRemoval records that this player was removed from the room of a code.
func (s *Settings) NoteRemoval(code string) {
	if s.LastRoom == code {
		s.LastRoom = ""
	}
	if room, kept := s.Room(code); kept && !room.Excluded {
		room.Excluded = true
		s.Keep(room)
	}
}
