package wire

import "shoal/game/internal/pond"

// Food announces pellets, ahead of their birth.
type Food struct {
	Whole   bool // these are all that there are: any other is retired
	Pellets []Pellet
}

// A Pellet is a pellet with its name.
type Pellet struct {
	Name Name
	pond.Pellet
}

// MaxPellets is the most that can be announced and uneaten at once.
const MaxPellets = 512

func (f *Food) code(c *coder) {
	c.flags(&f.Whole)
	list(c, &f.Pellets, MaxPellets, (*Pellet).code)
}

func (p *Pellet) code(c *coder) {
	p.Name.code(c)
	c.tick(&p.Born)
	c.vec(&p.Origin, 1, pond.Width)
	c.vec(&p.Throw, 1, pond.Height)
	c.flags(&p.Golden)
}

// Bodies lists every body. It is sent at each birth and removal, and every few seconds.
type Bodies struct{ List []Body }

// A Body is what there is to know of a body besides its motion.
type Body struct {
	Name Name
	Kind pond.Kind
	Born pond.Tick
}

const maxBodies = 16

func (b *Bodies) code(c *coder) { list(c, &b.List, maxBodies, (*Body).code) }

func (b *Body) code(c *coder) {
	b.Name.code(c)
	count(c, &b.Kind, pond.Kinds-1)
	c.tick(&b.Born)
}

// Welcome gives a player who is back from a crash the fish that they had.
type Welcome struct{ Girth, Length float64 }

func (w *Welcome) code(c *coder) { c.size(&w.Girth, &w.Length) }

// Handover makes its receiver the host. The sender will never confirm a bite of
// these pellets, so they can stay in the water.
type Handover struct{ Pellets []Pellet }

func (h *Handover) code(c *coder) { list(c, &h.Pellets, MaxPellets, (*Pellet).code) }
