package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// Why a packet is refused.
var (
	errShort      = errors.New("wire: the packet ends in the middle of a message")
	errImpossible = errors.New("wire: a value is out of range")
	errUnknown    = errors.New("wire: unknown kind of message")
)

// A coder either writes or reads. A message describes its layout to one, once,
// so its encoder and decoder cannot disagree, and every field states its range.
// Writing clamps a value to that range and changes nothing; reading refuses it.
type coder struct {
	reading bool
	buf     []byte // what has been written, or what is left to read
	err     error
	sender  link.ID // terms of the sender's own are written without it
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.buf = nil
}

// require refuses a packet that is being read unless ok.
func (c *coder) require(ok bool) {
	if c.reading && !ok {
		c.fail(errImpossible)
	}
}

// raw codes exactly len(b) bytes.
func (c *coder) raw(b []byte) {
	switch {
	case !c.reading:
		c.buf = append(c.buf, b...)
	case len(c.buf) < len(b):
		c.fail(errShort)
	default:
		c.buf = c.buf[copy(b, c.buf):]
	}
}

type integer interface {
	~int | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// count codes a whole number from 0 to most as a varint.
func count[T integer](c *coder, v *T, most T) {
	if !c.reading {
		c.buf = binary.AppendUvarint(c.buf, uint64(max(0, min(*v, most))))
		return
	}
	n, size := binary.Uvarint(c.buf)
	switch {
	case size <= 0:
		c.fail(errShort)
	case n > uint64(most):
		c.fail(errImpossible)
	default:
		*v, c.buf = T(n), c.buf[size:]
	}
}

// number codes a quantity within ±most as a signed varint count of steps.
// No float crosses the wire, so none can be NaN or infinite.
func (c *coder) number(v *float64, step, most float64) {
	limit := math.Round(most / step)
	if !c.reading {
		c.buf = binary.AppendVarint(c.buf, int64(max(-limit, min(math.Round(*v/step), limit))))
		return
	}
	n, size := binary.Varint(c.buf)
	switch {
	case size <= 0:
		c.fail(errShort)
	case math.Abs(float64(n)) > limit:
		c.fail(errImpossible)
	default:
		*v, c.buf = float64(n)*step, c.buf[size:]
	}
}

// amount codes a quantity from least to most as a varint count of steps above least.
func (c *coder) amount(v *float64, least, step, most float64) {
	steps := int(math.Round((*v - least) / step))
	count(c, &steps, int(math.Round((most-least)/step)))
	if c.reading {
		*v = least + float64(steps)*step
	}
}

// flags codes up to eight truths in one byte, the first in its lowest bit.
func (c *coder) flags(flags ...*bool) {
	var b [1]byte
	for i, f := range flags {
		if *f {
			b[0] |= 1 << i
		}
	}
	c.raw(b[:])
	if c.reading {
		for i, f := range flags {
			*f = b[0]&(1<<i) != 0
		}
	}
}

// bytes codes a length of up to most, and then that many bytes.
func (c *coder) bytes(b *[]byte, most int) {
	n := min(len(*b), most)
	count(c, &n, most)
	if c.reading {
		if n > len(c.buf) {
			c.fail(errShort)
			return
		}
		*b = make([]byte, n)
	}
	c.raw((*b)[:n])
}

// text codes up to most characters as UTF-8 bytes, and cleans what it reads.
func (c *coder) text(s *string, most int) {
	b := []byte(*s)
	c.bytes(&b, 4*most)
	if c.reading {
		*s = Clean(string(b), most)
	}
}

// list codes a length of up to most, and then each item.
func list[T any](c *coder, items *[]T, most int, code func(*T, *coder)) {
	n := min(len(*items), most)
	count(c, &n, most)
	if c.reading && n > 0 {
		if n > len(c.buf) {
			c.fail(errShort)
			return
		}
		*items = make([]T, n)
	}
	for i := range n {
		code(&(*items)[i], c)
	}
}

// maxTime is ten years: more than any room lasts, and far from overflow.
const maxTime = 10 * 365 * 24 * time.Hour

// duration codes a span, or a room time, in whole microseconds.
func (c *coder) duration(d *time.Duration, most time.Duration) {
	micros := d.Microseconds()
	count(c, &micros, most.Microseconds())
	if c.reading {
		*d = time.Duration(micros) * time.Microsecond
	}
}

func (c *coder) tick(t *pond.Tick) { count(c, t, pond.Tick(maxTime/time.Second)*pond.Second) }

func (c *coder) vec(v *pond.Vec, step, most float64) {
	c.number(&v.X, step, most)
	c.number(&v.Y, step, most)
}

func (c *coder) id(id *link.ID) { c.raw(id[:]) }
