package store

import (
	"slices"

	"shoal/sound/song"
)

// Recent holds the pieces that were last made from a player's own files. Peers
// ask for pieces only roughly in order, and going back in a file is slow.
type Recent struct {
	pieces []recentPiece // the oldest first
	size   int
}

// How many pieces are kept, and how many bytes.
const recentPieces, recentSize = 24, 12 << 20

type recentPiece struct {
	of     *original
	number int
	data   []byte
}

func (r *Recent) add(p recentPiece) {
	r.pieces, r.size = append(r.pieces, p), r.size+len(p.data)
	for len(r.pieces) > recentPieces || r.size > recentSize {
		r.size -= len(r.pieces[0].data)
		r.pieces = slices.Delete(r.pieces, 0, 1)
	}
}

// Original returns the pieces of a song in a player's own file, for peers. It does
// not wait. All that share one Recent are for one goroutine at a time.
func (r *Recent) Original(extractor *song.Extractor) song.Pieces {
	return &original{Extractor: extractor, recent: r, next: 1}
}

type original struct {
	*song.Extractor
	recent *Recent
	next   int // the piece that the extractor has come to
}

func (o *original) Piece(piece int) (data []byte, err error) {
	const spread = 8 // a peer chooses among that many
	if i := slices.IndexFunc(o.recent.pieces, func(p recentPiece) bool { return p.of == o && p.number == piece }); i >= 0 {
		return o.recent.pieces[i].data, nil
	}
	if o.next > piece || o.next < piece-spread {
		o.next = max(piece-spread, 1)
	}
	for ; o.next <= piece; o.next++ {
		if data, err = o.Extractor.Piece(o.next); err != nil {
			return nil, err
		}
		o.recent.add(recentPiece{o, o.next, data})
	}
	return data, nil
}
