package wire

// songKinds lists the messages of the Bulk lane by their first byte. Each is a
// whole packet. docs/dev/songs.md says what they mean.
var songKinds = kindTable{1: new(Have), 2: new(Ask), 3: new(Slice)}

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

// EncodeSong returns the packet that carries a *Have, an *Ask or a *Slice.
func EncodeSong(m Message) []byte { return writeWhole([]byte{songKinds.kindOf(m)}, m) }

// DecodeSong returns the message in a packet from the Bulk lane.
func DecodeSong(packet []byte) (Message, error) {
	if len(packet) == 0 {
		return nil, errShort
	}
	m := songKinds.blank(packet[0])
	if m == nil {
		return nil, errUnknown
	}
	return readWhole(packet[1:], m)
}

func writeWhole(head []byte, m Message) []byte {
	c := coder{buf: head}
	m.code(&c)
	return c.buf
}

// readWhole returns m, filled from all of data, or nil if that is faulty.
func readWhole[M Message](data []byte, m M) (none M, err error) {
	c := coder{reading: true, buf: data}
	m.code(&c)
	if c.require(len(c.buf) == 0); c.err != nil {
		return none, c.err
	}
	return m, nil
}
