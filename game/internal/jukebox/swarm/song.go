package swarm

import (
	"crypto/sha256"
	"math/rand/v2"
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/sound/song"
)

const manifestPiece = 0

// A Song is as much of one song as this player has.
type Song struct {
	hash     [32]byte
	store    Store
	manifest *song.Manifest
	has      pieceSet
	brought  bool
	details  bool // it is a song's details, which are all in piece 0
	err      error
	changed  bool // in what it has or wants, since the last step

	order []int    // the pieces that are wanted, soonest first; nil is all, in any order
	only  pieceSet // the same, as a set

	availableAt time.Time // when a peer last had a piece that it lacks
	completeAt  time.Time // when it last lacked nothing, or it joined the swarm
}

// Fetched returns a song of which the store has those pieces. The manifest is nil
// if it has none.
func Fetched(hash [32]byte, store Store, manifest *song.Manifest, has []int) *Song {
	return &Song{hash: hash, store: store, manifest: manifest, has: setOf(has)}
}

// Brought returns a song that this player brought, all of which is in the store.
func Brought(store Store, manifest *song.Manifest) *Song {
	s := &Song{hash: manifest.Hash(), store: store, manifest: manifest, brought: true}
	s.has = s.all()
	return s
}

// Details returns a song's details, to be passed round as if they were a song of one piece.
func Details(hash [32]byte, store Store, held bool) *Song {
	s := &Song{hash: hash, store: store, details: true}
	if held {
		s.has = s.all()
	}
	return s
}

// Manifest returns nil until the manifest has come.
func (s *Song) Manifest() *song.Manifest { return s.manifest }

// Err is set if the true manifest has come and cannot be read.
func (s *Song) Err() error { return s.err }

// Prefer limits what is fetched, or offered by the song's owner, to those pieces,
// soonest first. With nil, every piece is wanted alike.
func (s *Song) Prefer(pieces []int) {
	was := s.wanted()
	s.order, s.only = pieces, setOf(pieces).with(manifestPiece)
	s.changed = s.changed || s.wanted().without(s.has) != was.without(s.has)
}

// DropUnwanted has the store forget the pieces that are not preferred.
func (s *Song) DropUnwanted() {
	if unwanted := s.has.without(s.wanted()); !unwanted.empty() {
		s.has, s.changed = s.has.without(unwanted), true
		s.store.Drop(slices.Collect(unwanted.all))
	}
}

// Progress returns the share of those pieces that have come, and 1 only for all.
// With nil it is of the whole song.
func (s *Song) Progress(pieces []int) float64 {
	of := s.all()
	if pieces != nil {
		of = setOf(pieces).with(manifestPiece)
	}
	return float64(s.has.within(of).count()) / float64(of.count())
}

// all returns the pieces that there are known to be.
func (s *Song) all() (p pieceSet) {
	pieces := 1
	if s.manifest != nil {
		pieces += s.manifest.Pieces()
	}
	for i := range p {
		p[i] = 1<<min(max(pieces-64*i, 0), 64) - 1
	}
	return p
}

func (s *Song) wanted() pieceSet {
	if s.order == nil {
		return s.all()
	}
	return s.only
}

func (s *Song) lacks() bool { return !s.wanted().without(s.has).empty() }

// choose returns the soonest of those pieces, or one of the few that follow it. Chance
// makes players come to hold different ones, which they can then swap. There must be one.
func (s *Song) choose(among pieceSet) int {
	const few = 8
	choice := slices.Collect(among.all)
	if first := slices.IndexFunc(s.order, among.holds); first >= 0 {
		choice = slices.Collect(among.within(setOf(s.order[first:min(first+few, len(s.order))])).all)
	}
	return choice[rand.N(len(choice))]
}

// bytes returns the most that those pieces can hold.
func (s *Song) bytes(pieces pieceSet) (size int) {
	for piece := range pieces.within(s.all()).all {
		size += s.size(piece)
	}
	return size
}

func (s *Song) load(piece int, loaded func([]byte)) {
	if piece == manifestPiece && !s.details {
		loaded(s.manifest.Encode())
	} else {
		s.store.Load(piece, loaded)
	}
}

// size returns the most that a piece can hold.
func (s *Song) size(piece int) int {
	switch {
	case s.details:
		return wire.MaxDetails
	case piece == manifestPiece:
		return song.MaxManifest
	}
	return s.manifest.PieceSize(piece)
}

// accept keeps a piece, or reports that it is not the true one.
func (s *Song) accept(piece int, data []byte) bool {
	switch {
	case piece != manifestPiece:
		if !s.manifest.Matches(piece, data) {
			return false
		}
	case sha256.Sum256(data) != s.hash:
		return false
	case !s.details:
		if s.manifest, s.err = song.DecodeManifest(data); s.err != nil {
			return true
		}
	}
	s.has, s.changed = s.has.with(piece), true
	s.store.Put(piece, data)
	return true
}
