package wire

import "shoal/net/link"

// A Membership is one player's record of who belongs to a room, and of which
// code each of them has. Package membership says how records are merged.
type Membership struct {
	Codes   []Code    // the current code first, and then the former ones, the latest first
	Removed []link.ID // the latest last
}

// A Code is one of a room's codes, with the members who have no later one.
type Code struct {
	Words   string
	Holders []link.ID // the latest last
}

// Limits on a Membership. Beyond each, the oldest is forgotten.
const (
	MaxCodes   = 8
	MaxMembers = 128 // who hold one code; and who were removed
	maxWords   = 64
)

func (m *Membership) code(c *coder) {
	list(c, &m.Codes, MaxCodes, (*Code).code)
	c.require(len(m.Codes) > 0)
	list(c, &m.Removed, MaxMembers, codeID)
}

func (r *Code) code(c *coder) {
	c.text(&r.Words, maxWords)
	list(c, &r.Holders, MaxMembers, codeID)
}
