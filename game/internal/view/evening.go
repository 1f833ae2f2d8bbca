package view

import (
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A Match is a run of songs, and how it stands. With no Songs, there is none.
type Match struct {
	wire.Match
	Table []Rival // best first
}

// A Rival is one row of a match's table.
type Rival struct {
	ID     link.ID
	Name   string
	Look   pond.Look
	Points int
	Gained int // the part of them from the latest song
}
