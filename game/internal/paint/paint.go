// Package paint draws everything that is in the water.
//
// There are no pictures to load. Go bends a few meshes, shaders colour them,
// and all the things of one kind share one draw call. The scenery is a function
// of room time and the music, so it moves alike on every screen; only the koi's
// bodies remember anything from one frame to the next.
package paint

import (
	"cmp"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// Options are the player's wishes for the picture.
type Options struct {
	Light         bool // the lighter picture, for a machine with no graphics card
	ReducedMotion bool // the scenery holds still, and nothing pulses to the beat
	Fit           Fit  // where the pond is; if zero, the whole of it is in the middle
}

// A Target is an *ebiten.Image, or the window's own ebiten.FinalScreen.
type Target = ebiten.FinalScreen

// A Painter draws frames. It belongs to the goroutine that draws.
type Painter struct {
	brush   *brush
	scenery scenery
	school  school
	mood    mood

	skins, portraits atlas

	begun bool
	last  time.Duration // the room time of the last frame
}

// crowd is the most fish that the lighter picture draws in full detail.
const crowd = 12

// New returns a painter.
func New() (*Painter, error) {
	b, err := newBrush()
	if err != nil {
		return nil, err
	}
	return &Painter{
		brush:     b,
		scenery:   scenery{garden: plantGarden(), backdrop: newBackdrop()},
		school:    school{},
		mood:      newMood(""),
		skins:     atlas{side: 8, largest: 512},
		portraits: atlas{side: 6, largest: 512},
	}, nil
}

// Draw covers the whole screen, which is in device pixels, with the frame.
func (p *Painter) Draw(screen Target, f *view.Frame, o Options) {
	p.follow(f, o)
	b, md := p.brush, &p.mood
	b.fit = cmp.Or(o.Fit, FitTo(screen.Bounds().Dx(), screen.Bounds().Dy()))

	b.lowDetail = o.Light && len(f.Fish) > crowd
	if o.Light {
		p.scenery.drawStill(b, screen, md)
	} else {
		p.scenery.draw(b, screen, md)
	}
	if !b.lowDetail {
		addMinnows(&b.mesh, md)
	}
	p.scenery.near.draw(&b.mesh, md)
	b.flush(screen, "leaf")

	p.drawBehind(screen, f)
	drawBodies(b, screen, f.Bodies, md)
	addDarkness(&b.mesh, f, md)
	b.flushSparks(screen)
	p.drawFish(screen, f)
	p.scenery.front.draw(&b.mesh, md)
	b.flush(screen, "leaf")
	p.drawInFront(screen, f)
}

// follow moves on whatever eases from frame to frame.
func (p *Painter) follow(f *view.Frame, o Options) {
	if !p.begun {
		p.begun, p.last, p.mood = true, f.Time, newMood(f.Music.Theme)
	}
	// When room time jumps, either way, the picture takes one ordinary step.
	dt := clamp((f.Time - p.last).Seconds(), 0, 0.25)
	p.last = f.Time
	music := f.Music
	if strengthOf(pond.Golden, f) > 0 {
		music.Theme = "golden"
	}
	p.mood.follow(f.Time, music, dt, o.ReducedMotion)
	p.school.follow(f, dt)
}

// drawBehind draws the lights, shadows and bubbles that lie behind the creatures.
func (p *Painter) drawBehind(screen Target, f *view.Frame) {
	b, m, md := p.brush, &p.brush.mesh, &p.mood
	if !b.lowDetail {
		addMotes(m, md)
	}
	addVentBubbles(m, md)
	addTwist(m, f, md)
	for i := range f.Bodies {
		addAura(m, &f.Bodies[i], md)
	}
	for i := range f.Fish {
		addTeamGlow(m, &f.Fish[i])
		addRun(m, &f.Fish[i], md)
		p.school[f.Fish[i].ID].addBehind(m, &f.Fish[i], md, len(f.Fish))
	}
	b.flushSparks(screen)
}

// drawFish draws the koi, with the player's own on top.
func (p *Painter) drawFish(screen Target, f *view.Frame) {
	b := p.brush
	p.skins.makeRoom(pond.MaxLength * b.fit.Scale)
	for i := range f.Fish {
		fish := &f.Fish[i]
		p.school[fish.ID].skin = b.skinFor(&p.skins, fish.Look, fish.Length*b.fit.Scale)
	}
	for _, mine := range [...]bool{false, true} {
		for i := range f.Fish {
			if fish := &f.Fish[i]; fish.Mine == mine {
				p.school[fish.ID].draw(&b.mesh)
			}
		}
	}
	b.flush(screen, "koi", p.skins.image)
}

// drawInFront draws the food, and all else that is in front of the creatures.
func (p *Painter) drawInFront(screen Target, f *view.Frame) {
	b, m, md := p.brush, &p.brush.mesh, &p.mood
	addChorus(m, f.Chorus, f.Time.Seconds(), md)
	for i := range f.Bodies {
		addGleam(m, &f.Bodies[i], md)
	}
	addWayToGoal(m, f)
	for i := range f.Fish {
		p.school[f.Fish[i].ID].addInFront(m, &f.Fish[i], md, len(f.Fish))
		addTrap(m, &f.Fish[i], md)
		addBeat(m, &f.Fish[i], f.Beat)
	}
	for i := range f.Pellets {
		addPellet(m, &f.Pellets[i], md)
	}
	for i := range f.Happenings {
		addHappening(m, &f.Happenings[i], md)
	}
	addNearBubbles(m, md)
	b.flushSparks(screen)
	addGlass(m, md, screen.Bounds().Size())
	b.flush(screen, "glow")
}

// Portrait draws one koi swimming in place, facing right. Its centre and length are in pixels.
func (p *Painter) Portrait(dst Target, centre pond.Vec, length float64, look pond.Look, t time.Duration) {
	if length < 2 {
		return
	}
	length /= tailTip
	fish := view.Fish{Look: look, Place: centre.Add(xy((tailTip/2-headAt)*length, 0)), Length: length, Girth: 0.6, Opacity: 1}
	k := koi{animation: newAnimation(&fish)}
	k.stroke += 2 * math.Pi * 0.8 * t.Seconds()
	k.paddle += 2 * math.Pi * 0.55 * t.Seconds()
	k.settle(&fish)

	b := p.brush
	b.fit, b.lowDetail = Fit{Scale: 1}, false
	b.setMood(&p.mood)
	p.portraits.makeRoom(length)
	k.skin = b.skinFor(&p.portraits, look, length)
	k.draw(&b.mesh)
	b.flush(dst, "koi", p.portraits.image)
}
