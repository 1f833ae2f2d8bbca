package mp3

import "encoding/binary"

// bits reads data from the most significant bit down, and zeros past its end.
type bits struct {
	data []byte
	at   int
}

// peek returns at least the next 57 bits, at the top of the word.
func (b *bits) peek() uint64 {
	if i := b.at >> 3; i+8 <= len(b.data) {
		return binary.BigEndian.Uint64(b.data[i:]) << (b.at & 7)
	}
	var last [8]byte
	copy(last[:], b.data[min(b.at>>3, len(b.data)):])
	return binary.BigEndian.Uint64(last[:]) << (b.at & 7)
}

func (b *bits) take(n int) int {
	v := b.peek() >> (64 - n)
	b.at += n
	return int(v)
}

func (b *bits) flag() bool { return b.take(1) == 1 }

func (b *bits) text(n int) string {
	s := make([]byte, n)
	for i := range s {
		s[i] = byte(b.take(8))
	}
	return string(s)
}

// A tree decodes one Huffman code. Each node says, for a 0 and for a 1, which
// node comes next, or else holds the complement of a symbol.
type tree [][2]int16

// newTree numbers the symbol in row x and column y as 16x + y.
func newTree(rows ...[]uint32) tree {
	t := make(tree, 1)
	for x, row := range rows {
		for y, code := range row {
			node := t.node(code >> 1)
			t[node][code&1] = ^int16(x<<4 | y)
		}
	}
	return t
}

// node returns the node that the start of a code leads to, adding it if need be.
func (t *tree) node(prefix uint32) int16 {
	if prefix == 1 {
		return 0
	}
	parent := t.node(prefix >> 1)
	if (*t)[parent][prefix&1] == 0 {
		(*t)[parent][prefix&1] = int16(len(*t))
		*t = append(*t, [2]int16{})
	}
	return (*t)[parent][prefix&1]
}

// symbol always ends, because every code in the standard is complete.
func (b *bits) symbol(t tree) int {
	word, node, used := b.peek(), int16(0), 0
	for ; node >= 0; used++ {
		node = t[node][word>>63]
		word <<= 1
	}
	b.at += used
	return int(^node)
}
