package rooms

import (
	"errors"
	"strings"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
	"shoal/net/invite"
	"shoal/net/link"
)

// A JoinSheet is a code being typed, and what came of it.
type JoinSheet struct {
	code    ui.Editor
	tried   string // the text that refusal, or the room's failure, is about
	resumed string // the code of a room that the player was in before a reload
	triedAt time.Duration
	refusal error // why it is no code
}

const codeField = "code"

func (j *JoinSheet) clear() {
	j.code.Set("")
	j.tried, j.refusal = "", nil
}

// misspelt returns the correction on offer, if there is one for the text as it stands.
func (j *JoinSheet) misspelt() (invite.UnknownWordError, bool) {
	unknown, ok := errors.AsType[invite.UnknownWordError](j.refusal)
	return unknown, ok && j.tried == j.code.String()
}

// Enter acts as if the player had typed a code and pressed Enter.
func (j *JoinSheet) Enter(d *hud.Display, text string) {
	j.open(d)
	j.clear()
	j.code.Set(text)
	j.submit(d)
}

// Resume is Enter for a room that the player was in until a reload. It opens if nobody else is there.
func (j *JoinSheet) Resume(d *hud.Display, code string) {
	j.resumed = code
	j.Enter(d, code)
}

func (j *JoinSheet) open(d *hud.Display) {
	d.Open(j)
	j.code.SelectAll()
	d.UI.Focus(codeField)
}

func (j *JoinSheet) submit(d *hud.Display) {
	if unknown, ok := j.misspelt(); ok {
		j.code.Set(unknown.Corrected)
	}
	var code invite.Code
	j.tried, j.triedAt = j.code.String(), d.UI.Now()
	if code, j.refusal = invite.Parse(j.tried); j.refusal == nil {
		enter := intentToEnter(d, code)
		if join, plain := enter.(intent.Join); plain && j.tried == j.resumed {
			enter = intent.Reopen{Code: join.Code}
		}
		d.Do(enter)
	}
	d.UI.Focus(codeField)
}

// Size implements hud.Sheet.
func (*JoinSheet) Size(d *hud.Display) (w, h float64) {
	if d.Narrow() {
		return 560, 330
	}
	return 560, 268
}

// Draw implements hud.Sheet.
func (j *JoinSheet) Draw(d *hud.Display, r ui.Rect) {
	c := d.UI
	joining := d.View.Connection.State == view.Joining
	const retryEvery = 4 * time.Second // while the leader decides
	if errors.Is(d.View.Connection.Failure, link.ErrLocked) && d.Sheet == j && j.tried == j.code.String() && c.Now()-j.triedAt > retryEvery {
		j.submit(d)
	}
	if hud.Heading(d, &r, lang.T("Join your friends")) {
		if d.CloseSheet(); joining {
			d.Do(intent.Leave{})
		}
	}
	field := ui.Field{ID: codeField, Placeholder: lang.T("The four words of their room"), Size: min(19, r.W/18), Hidden: d.Settings.HideCode, Fixed: joining}
	entered := ui.DrawField(c, r.CutTop(50), &j.code, field)
	r.CutTop(12)
	buttons := r.CutBottom(ui.Row)
	if joining {
		drawStages(d, r, d.View.Connection.Stage)
		if ui.DrawButtonRight(c, &buttons, ui.Button{Label: lang.T("Cancel")}) {
			d.Do(intent.Leave{})
			c.Focus(codeField)
		}
		return
	}
	// A touch screen pastes from its own keyboard.
	if !c.Touchscreen() && ui.DrawButtonLeft(c, &buttons, ui.Button{Label: lang.T("Paste"), Icon: ui.Copy}) {
		j.code.SelectAll()
		if !j.code.Paste(c.Clipboard) {
			j.tried, j.refusal = j.code.String(), lang.Errorf("there is no text to paste: copy the code first, or type it")
		}
		c.Focus(codeField)
	}
	drawHide(d, buttons.CutLeft(ui.Row))
	j.drawVerdict(d, r.Inset(2, 0))
	blank := strings.TrimSpace(j.code.String()) == ""
	submit := ui.Button{ID: "Join room", Label: lang.T("Join"), Tone: ui.Primary, Off: blank}
	if pressed := ui.DrawButton(c, buttons.CutRight(120), submit); (pressed || entered || d.DefaultPressed()) && !blank {
		j.submit(d)
	}
}

// drawVerdict says what is wrong with the code, or else where to find one.
func (j *JoinSheet) drawVerdict(d *hud.Display, r ui.Rect) {
	c := d.UI
	trouble := j.refusal
	if trouble == nil && j.tried != "" {
		trouble = d.View.Connection.Failure
	}
	switch unknown, misspelt := j.misspelt(); {
	case misspelt:
		fault, offer := describeMisspelling(unknown, d.Settings.HideCode)
		c.Paragraph(&r, fault, ui.Body.In(ui.Coral))
		c.Paragraph(&r, offer+" "+d.ByDevice(lang.T("Press Enter to use it."), lang.T("Press Join to use it.")), ui.Body)
	case trouble != nil && j.tried == j.code.String():
		lines := c.Wrap(lang.T("%s.", hud.Sentence(trouble)), r.W, ui.Body)
		c.Lines(r, lines[:min(len(lines), int(r.H/ui.Body.Leading()))], ui.Body.In(ui.Coral))
	default:
		c.Paragraph(&r, lang.T("A friend presses Invite friends, and tells you the words that appear. Your koi does not grow hungry while you type."), ui.Body.In(ui.Mist))
	}
}

// describeMisspelling says what is wrong and what is offered instead. A word that
// is one letter out gives a hidden code away, so then it names none.
func describeMisspelling(e invite.UnknownWordError, hidden bool) (fault, offer string) {
	guess, _, _ := strings.Cut(e.Corrected, "@")
	switch {
	case hidden && e.Others > 0:
		return lang.T("%d of those are not among the words.", e.Others+1), lang.T("There is a code that is close.")
	case hidden:
		return lang.T("One of those is not among the words."), lang.T("There is a word that is close.")
	case e.Others > 0:
		return lang.T("“%s” and %d more are not among the words.", e.Word, e.Others), lang.T("Did they say “%s”?", guess)
	}
	return lang.T("“%s” is not one of the words.", e.Word), lang.T("Did they say “%s”?", e.Nearest)
}

func drawStages(d *hud.Display, r ui.Rect, reached link.Stage) {
	c := d.UI
	stages := [...]string{link.Looking: lang.T("Looking for the room"), link.Found: lang.T("Found it"), link.Connecting: lang.T("Connecting")}
	for i, name := range stages {
		stage, place := link.Stage(i), r.Column(i, len(stages), 0)
		dot := place.CutTop(40).Centre()
		if i > 0 {
			c.Bar(ui.Rect{X: dot.X - place.W + 20, Y: dot.Y - 1, W: place.W - 40, H: 2}, c.Lit(name, stage <= reached), ui.Mint)
		}
		style := ui.Body.Centred().In(ui.Mist)
		switch {
		case stage < reached:
			c.Icon(ui.Check, dot, 20, ui.Mint)
		case stage == reached:
			style.Colour = ui.Foam
			hud.DrawWaiting(d, dot, ui.Mint)
		default:
			c.Dot(dot, 4, ui.Foam.Fade(0.25))
		}
		c.Paragraph(&place, name, style)
	}
}
