package wire

// A SongMessage is a *Have, an *Ask or a *Slice. Each is a whole packet on the
// Bulk lane. docs/dev/songs.md says what they mean.
type SongMessage interface {
	songKind() byte
	code(*coder)
}

const (
	kindHave byte = iota + 1
	kindAsk
	kindSlice
)

// Piece 0 of a song is its manifest, and the rest are its sound, in order.
// Details travel as if they were a song with only a piece 0.
const (
	// MaxPieces is the most pieces in a song, with its manifest.
	MaxPieces = 1024
	// MaxSlice is the most data in one Slice.
	MaxSlice = 16 << 10

	maxPiece = 8 << 20
)

// Have says which pieces of a song may be asked of its sender, and which it wants.
type Have struct {
	Song   [32]byte
	Hello  bool   // the sender starts afresh, and wants a Have in return
	Gone   bool   // the sender no longer holds the song, or wants it
	Pieces []byte // piece n is bit n%8 of byte n/8
	Wanted []byte // likewise
}

// Ask asks for a piece.
type Ask struct {
	Song  [32]byte
	Piece int
}

// Slice is part of a piece that was asked for.
type Slice struct {
	Song   [32]byte
	Piece  int
	Offset int
	Last   bool
	Data   []byte
}

func (*Have) songKind() byte  { return kindHave }
func (*Ask) songKind() byte   { return kindAsk }
func (*Slice) songKind() byte { return kindSlice }

func (m *Have) code(c *coder) {
	c.raw(m.Song[:])
	c.flags(&m.Hello, &m.Gone)
	c.bytes(&m.Pieces, MaxPieces/8)
	c.bytes(&m.Wanted, MaxPieces/8)
}

func (m *Ask) code(c *coder) {
	c.raw(m.Song[:])
	count(c, &m.Piece, MaxPieces-1)
}

func (m *Slice) code(c *coder) {
	c.raw(m.Song[:])
	count(c, &m.Piece, MaxPieces-1)
	count(c, &m.Offset, maxPiece-1)
	c.flags(&m.Last)
	c.bytes(&m.Data, MaxSlice)
}

// EncodeSong returns the packet that carries m.
func EncodeSong(m SongMessage) []byte {
	c := coder{buf: []byte{m.songKind()}}
	m.code(&c)
	return c.buf
}

// DecodeSong returns the message in a packet from the Bulk lane.
func DecodeSong(packet []byte) (SongMessage, error) {
	if len(packet) == 0 {
		return nil, errShort
	}
	var m SongMessage
	switch packet[0] {
	case kindHave:
		m = new(Have)
	case kindAsk:
		m = new(Ask)
	case kindSlice:
		m = new(Slice)
	default:
		return nil, errUnknown
	}
	if err := readWhole(packet[1:], m.code); err != nil {
		return nil, err
	}
	return m, nil
}

func readWhole(data []byte, code func(*coder)) error {
	c := coder{reading: true, buf: data}
	code(&c)
	c.require(len(c.buf) == 0)
	return c.err
}
