package codec

import (
	"math/bits"

	"shoal/sound/song/internal/media"
)

// The kinds of element in an AAC packet.
const (
	aacSingle = iota
	aacPair
	aacCoupling
	aacLowEffects
	aacData
	aacProgramme
	aacFill
	aacEnd
)

// An aacElement is the bits of one channel or pair, after its kind and its tag.
type aacElement struct{ kind, from, to int }

// The kinds of fill element that hold SBR.
const aacSBR, aacCheckedSBR = 13, 14

// aacPacket appends a packet that holds only those elements of another.
func aacPacket(out, packet []byte, elements []aacElement, markSBR bool) []byte {
	var word, filled int // the bits that do not yet make a byte
	put := func(value, width int) {
		for word, filled = word<<width|value, filled+width; filled >= 8; filled -= 8 {
			out = append(out, byte(word>>(filled-8)))
		}
	}
	var tags [aacEnd]int // number the elements of each kind
	for _, e := range elements {
		put(e.kind<<4|tags[e.kind]&15, 7)
		tags[e.kind]++
		for b := (media.Bits{Data: packet, At: e.from}); b.At < e.to; {
			width := min(e.to-b.At, 48)
			put(b.Take(width), width)
		}
	}
	if markSBR {
		put(aacFill<<12|1<<8|aacSBR<<4, 15) // a fill element of one byte
	}
	put(aacEnd<<7, 10)
	return out
}

// An aacCutter finds the elements of a packet. They state no length, so it
// walks every code in them (ISO/IEC 14496-3, section 4.4.2).
type aacCutter struct {
	long, short []uint8 // the widths of the bands
	media.Bits
	elements []aacElement
}

// cut returns the elements that hold sound, or none if the packet makes no sense.
func (c *aacCutter) cut(packet []byte) (elements []aacElement, hasSBR bool) {
	const mostElements = 16
	c.Bits, c.elements = media.Bits{Data: packet}, c.elements[:0]
	for !c.Overrun() && len(c.elements) <= mostElements {
		kind := c.Take(3)
		if kind == aacEnd {
			return c.elements, hasSBR
		}
		tag := c.Take(4)
		switch from := c.At; kind {
		case aacSingle, aacPair, aacLowEffects:
			if !c.skipChannels(kind == aacPair) {
				return nil, false
			}
			c.elements = append(c.elements, aacElement{kind, from, c.At})
		case aacCoupling:
			return nil, false
		case aacData:
			c.skipData()
		case aacProgramme:
			c.skipProgramme()
		case aacFill:
			size := tag
			if size == 15 {
				size += c.Take(8) - 1
			}
			payload := c.Peek() >> 60
			hasSBR = hasSBR || size > 0 && (payload == aacSBR || payload == aacCheckedSBR)
			c.At += 8 * size
		}
	}
	return nil, false
}

func (c *aacCutter) skipData() {
	aligned, size := c.Flag(), c.Take(8)
	if size == 255 {
		size += c.Take(8)
	}
	if aligned {
		c.Align()
	}
	c.At += 8 * size
}

func (c *aacCutter) skipProgramme() {
	c.At += 6
	lists := 5*(c.Take(4)+c.Take(4)+c.Take(4)) + 4*(c.Take(2)+c.Take(3)) + 5*c.Take(4)
	for _, mixdown := range [...]int{4, 4, 3} {
		if c.Flag() {
			c.At += mixdown
		}
	}
	c.At += lists
	c.Align()
	comment := c.Take(8)
	c.At += 8 * comment
}

// aacWindows is how a channel's 1024 lines are arranged: in one long window,
// or in eight short ones, of which neighbours may be grouped.
type aacWindows struct {
	short  bool
	bands  []uint8
	groups int
	sizes  [8]int // of each group, in windows
}

func (c *aacCutter) readWindows() (w aacWindows, ok bool) {
	const eightShort = 2
	c.At++
	w = aacWindows{short: c.Take(2) == eightShort, bands: c.long, groups: 1, sizes: [8]int{1}}
	c.At++
	var used int
	if w.short {
		w.bands, used = c.short, c.Take(4)
		for range 7 {
			if !c.Flag() {
				w.groups++
			}
			w.sizes[w.groups-1]++
		}
	} else if used = c.Take(6); c.Flag() { // prediction belongs to other profiles
		return w, false
	}
	if used > len(w.bands) {
		return w, false
	}
	w.bands = w.bands[:used]
	return w, true
}

func (c *aacCutter) skipChannels(pair bool) bool {
	if !pair {
		return c.skipChannel(nil)
	}
	var shared *aacWindows
	if c.Flag() {
		w, ok := c.readWindows()
		if !ok {
			return false
		}
		if midSideByBand := c.Take(2) == 1; midSideByBand {
			c.At += w.groups * len(w.bands)
		}
		shared = &w
	}
	left := c.skipChannel(shared)
	return left && c.skipChannel(shared)
}

func (c *aacCutter) skipChannel(w *aacWindows) bool {
	c.At += 8 // the gain
	if w == nil {
		own, ok := c.readWindows()
		if !ok {
			return false
		}
		w = &own
	}
	var room [8 * 15]uint8
	books := room[:w.groups*len(w.bands)]
	if !c.readBooks(books, w) {
		return false
	}
	c.skipScales(books)
	if pulses := c.Flag(); pulses {
		count := c.Take(2) + 1
		c.At += 6 + 9*count
	}
	if shaped := c.Flag(); shaped {
		c.skipNoiseShaping(w.short)
	}
	if gainControl := c.Flag(); gainControl {
		return false
	}
	for i, book := range books {
		if book > 0 && int(book) < len(aacSpectrumBooks) {
			codes := int(w.bands[i%len(w.bands)]) * w.sizes[i/len(w.bands)]
			if book > 4 { // a code stands for two lines, not four
				codes *= 2
			}
			for range codes {
				aacSpectrumBooks[book].skip(&c.Bits)
			}
		}
	}
	return !c.Overrun()
}

// readBooks reads which code book each band of each group uses.
func (c *aacCutter) readBooks(books []uint8, w *aacWindows) bool {
	width := 5
	if w.short {
		width = 3
	}
	for at := 0; at < len(books); {
		book, run := c.Take(4), 0
		for more := 1<<width - 1; more == 1<<width-1; run += more {
			more = c.Take(width)
		}
		if at%len(w.bands)+run > len(w.bands) || c.Overrun() {
			return false
		}
		for range run {
			books[at] = uint8(book)
			at++
		}
	}
	return true
}

func (c *aacCutter) skipScales(books []uint8) {
	const noise = 13
	noisy := false
	for _, book := range books {
		switch {
		case book == noise && !noisy:
			noisy = true
			c.At += 9
		case book != 0:
			aacScaleBook.skip(&c.Bits)
		}
	}
}

func (c *aacCutter) skipNoiseShaping(short bool) {
	windows, countBits, lengthBits, orderBits := 1, 2, 6, 5
	if short {
		windows, countBits, lengthBits, orderBits = 8, 1, 4, 3
	}
	for range windows {
		filters := c.Take(countBits)
		if filters == 0 {
			continue
		}
		resolution := 3 + c.Take(1)
		for range filters {
			c.At += lengthBits
			if order := c.Take(orderBits); order > 0 {
				c.At++ // the direction
				width := resolution - c.Take(1)
				c.At += order * width
			}
		}
	}
}

// An aacBook is a canonical Huffman code: its codes count upward, the shortest first.
type aacBook struct {
	counts []int // of the codes of each length, from 1
	// These have a digit for each code, in that order: how many sign bits follow
	// it, and how many values that were too large for the book follow those.
	signs, escapes string
}

func (k *aacBook) skip(b *media.Bits) {
	word := b.Peek()
	nth, code := 0, 0 // code is less the first of its length
	for _, count := range k.counts {
		code, word = code<<1|int(word>>63), word<<1
		if b.At++; code < count {
			break
		}
		nth, code = nth+count, code-count
	}
	if k.signs != "" {
		b.At += int(k.signs[nth+code] - '0')
	}
	if k.escapes != "" {
		for range k.escapes[nth+code] - '0' {
			b.At += 2*bits.LeadingZeros64(^b.Peek()) + 5
		}
	}
}
