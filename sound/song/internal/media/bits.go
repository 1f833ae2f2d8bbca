package media

import "encoding/binary"

// Bits reads Data from the most significant bit down, and zeros past its end.
type Bits struct {
	Data []byte
	At   int // in bits
}

// Peek returns at least the next 57 bits, at the top of the word.
func (b *Bits) Peek() uint64 {
	if i := b.At >> 3; i+8 <= len(b.Data) {
		return binary.BigEndian.Uint64(b.Data[i:]) << (b.At & 7)
	}
	var last [8]byte
	copy(last[:], b.Data[min(b.At>>3, len(b.Data)):])
	return binary.BigEndian.Uint64(last[:]) << (b.At & 7)
}

// Take reads a number of up to 57 bits.
func (b *Bits) Take(n int) int {
	v := b.Peek() >> (64 - n)
	b.At += n
	return int(v)
}

// Signed reads a number in two's complement.
func (b *Bits) Signed(n int) int64 {
	if n == 0 {
		return 0
	}
	v := int64(b.Peek()) >> (64 - n)
	b.At += n
	return v
}

// Flag reads one bit.
func (b *Bits) Flag() bool { return b.Take(1) == 1 }

// Align moves on to the next whole byte.
func (b *Bits) Align() { b.At = (b.At + 7) &^ 7 }

// Overrun reports whether more has been read than there is.
func (b *Bits) Overrun() bool { return b.At > 8*len(b.Data) }
