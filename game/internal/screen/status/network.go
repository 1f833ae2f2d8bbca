package status

import (
	"fmt"
	"math"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// The NetworkPanel keeps the last while of the network's figures, open or not,
// so that it can be opened just after a stutter.
type NetworkPanel struct {
	Open    bool
	history [networkSamples][len(figures)]float64 // oldest first
	next    time.Duration
}

const (
	networkSamples = 60
	sampleEvery    = 250 * time.Millisecond
)

var figures = [...]struct {
	name   lang.Message
	format string
	scale  float64 // the least that fills its graph
	of     func(view.Network) float64
}{
	{lang.M("Round trip"), "%.0f ms", 50, func(n view.Network) float64 { return 1000 * n.RoundTrip.Seconds() }},
	{lang.M("Loss"), "%.1f%%", 5, func(n view.Network) float64 { return 100 * n.Loss }},
	{lang.M("Clock offset"), "%+.2f ms", 1, func(n view.Network) float64 { return 1000 * n.ClockError.Seconds() }},
	{lang.M("Upload"), "%.0f kbit/s", 100, func(n view.Network) float64 { return n.Upload / 1000 }},
	{lang.M("Correction"), "%.1f", 10, func(n view.Network) float64 { return n.Correction }},
	{lang.M("Bad packets"), "%.0f", 10, func(n view.Network) float64 { return float64(n.Unreadable) }},
}

// Follow keeps the worst of each figure in each stretch of time.
func (p *NetworkPanel) Follow(d *hud.Display) {
	n, now, newest := d.View.Network, d.UI.Now(), &p.history[networkSamples-1]
	if now >= p.next {
		copy(p.history[:], p.history[1:])
		clear(newest[:])
		p.next = now + sampleEvery
	}
	for i, f := range figures {
		if value := f.of(n); math.Abs(value) > math.Abs(newest[i]) {
			newest[i] = value
		}
	}
}

// Draw cuts the panel off the top of area.
func (p *NetworkPanel) Draw(d *hud.Display, area *ui.Rect) {
	c, row := d.UI, 30.0
	if d.Compact() {
		row = 21
	}
	c.Reveal("network", p.Open, func(away float64) {
		r := area.CutTop((float64(len(figures))+1)*row+24).Shift(-24*away, 0)
		area.CutTop(ui.Gap)
		r.W = min(r.W, 330)
		d.Taken = append(d.Taken, r)
		c.Fill(r, ui.Corner, ui.Glass.Fade(0.85))
		r = r.Inset(16, 10)
		top, host := r.CutTop(row+4), lang.T("hosted here")
		if id := d.View.Network.Host; id != d.View.Self {
			host = lang.T("no host yet")
			if name := d.Player(id).Name; name != "" {
				host = lang.T("hosted by %s", name)
			}
		}
		top.CutLeft(c.Text(top, lang.T("Network"), ui.Body.Strong()).W + ui.Gap)
		c.Text(top, host, ui.Small.Righted())
		for i, f := range figures {
			line := r.CutTop(row)
			c.Text(line.CutLeft(88), f.name.Local(), ui.Small)
			c.Text(line.CutRight(90), fmt.Sprintf(f.format, p.history[networkSamples-2][i]), ui.Body.Sized(14).Righted())
			p.drawGraph(d, line.Inset(0, 5), i)
		}
	})
}

func (p *NetworkPanel) drawGraph(d *hud.Display, r ui.Rect, figure int) {
	history, top := &p.history, figures[figure].scale
	for i := range history {
		top = max(top, math.Abs(history[i][figure]))
	}
	d.UI.Rule(r.Shift(0, r.H/2))
	var from ui.Point
	for i := range history {
		to := ui.Point{X: r.X + r.W*float64(i)/(networkSamples-1), Y: r.Bottom() - r.H*math.Abs(history[i][figure])/top}
		if i > 0 {
			step := ui.Around(from.Lerp(to, 0.5), to.X-from.X, math.Abs(to.Y-from.Y)+1.5)
			d.UI.Fill(step, 0, ui.Mint.Fade(0.35+0.65*float64(i)/networkSamples))
		}
		from = to
	}
	d.UI.Dot(from, 2.5, ui.Mint)
}
