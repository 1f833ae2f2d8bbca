package screen

import (
	"errors"
	"fmt"
	"strings"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/invite"
	"shoal/net/link"
)

// A joinForm is a code being typed, and what came of it.
type joinForm struct {
	code    ui.Editor
	tried   string // the text that refusal, or the room's failure, is about
	refusal error  // why it is no code
}

const (
	codeField = "code"
	mostCode  = 300 // characters: four words and a server's address
)

func (f *joinForm) clear() {
	f.code.Set("")
	f.tried, f.refusal = "", nil
}

// misspelt returns the correction on offer, if there is one for the text as it stands.
func (f *joinForm) misspelt() (invite.UnknownWordError, bool) {
	unknown, ok := errors.AsType[invite.UnknownWordError](f.refusal)
	return unknown, ok && f.tried == f.code.String()
}

// Join acts as if the player had typed a code and pressed Enter.
func (s *Screen) Join(text string) {
	s.openJoin()
	s.join.clear()
	s.join.code.Set(text)
	s.submitCode()
}

func (s *Screen) openJoin() {
	s.open(joinSheet)
	s.join.code.SelectAll()
	s.ui.Focus(codeField)
}

func (s *Screen) submitCode() {
	f := &s.join
	if unknown, ok := f.misspelt(); ok {
		f.code.Set(unknown.Corrected)
	}
	var code invite.Code
	f.tried = f.code.String()
	if code, f.refusal = invite.Parse(f.tried); f.refusal == nil {
		s.do(intent.Join{Code: code.String()})
	}
	s.ui.Focus(codeField)
}

func (s *Screen) drawJoin(r ui.Rect) {
	c, f := s.ui, &s.join
	joining := s.View.Connection.State == view.Joining
	if _, closed := s.heading(&r, "Join your friends"); closed {
		if s.open(noSheet); joining {
			s.do(intent.Leave{})
		}
	}
	field := ui.Field{ID: codeField, Placeholder: "The four words of their room", Size: 19, Hidden: s.settings.HideCode, Fixed: joining}
	entered := c.Field(r.CutTop(50), &f.code, field)
	r.CutTop(12)
	buttons := r.CutBottom(ui.Row)
	if joining {
		s.drawStages(r, s.View.Connection.Stage)
		if c.ButtonRight(&buttons, ui.Button{Label: "Cancel"}) {
			s.do(intent.Leave{})
			c.Focus(codeField)
		}
		return
	}
	if c.ButtonLeft(&buttons, ui.Button{Label: "Paste", Icon: ui.Copy}) {
		f.code.SelectAll()
		if !f.code.Paste(c.Clipboard) {
			f.tried, f.refusal = f.code.String(), errors.New("there is no text to paste: copy the code first, or type it")
		}
		c.Focus(codeField)
	}
	s.drawHide(buttons.CutLeft(ui.Row))
	s.drawVerdict(r.Inset(2, 0))
	blank := strings.TrimSpace(f.code.String()) == ""
	submit := ui.Button{ID: "Join room", Label: "Join", Tone: ui.Primary, Off: blank}
	if pressed := c.Button(buttons.CutRight(120), submit); (pressed || entered || s.defaulted()) && !blank {
		s.submitCode()
	}
}

// drawVerdict says what is wrong with the code, or else where to find one.
func (s *Screen) drawVerdict(r ui.Rect) {
	c, f := s.ui, &s.join
	trouble := f.refusal
	if trouble == nil && f.tried != "" {
		trouble = s.View.Connection.Failure
	}
	switch unknown, misspelt := f.misspelt(); {
	case misspelt && unknown.Others > 0:
		guess, _, _ := strings.Cut(unknown.Corrected, "@")
		if s.settings.HideCode {
			guess = hiddenCode
		}
		c.Text(r.CutTop(24), fmt.Sprintf("“%s” and %d more are not among the words.", unknown.Word, unknown.Others), ui.Body.In(ui.Coral))
		c.Text(r.CutTop(24), fmt.Sprintf("Did they say “%s”?", guess), ui.Body)
		c.Text(r.CutTop(24), "Press Enter to use it.", ui.Body)
	case misspelt:
		c.Text(r.CutTop(24), fmt.Sprintf("“%s” is not one of the words.", unknown.Word), ui.Body.In(ui.Coral))
		c.Text(r.CutTop(24), fmt.Sprintf("Did they say “%s”? Press Enter to use it.", unknown.Nearest), ui.Body)
	case trouble != nil && f.tried == f.code.String():
		lines := c.Wrap(capital(trouble.Error())+".", r.W, ui.Body)
		c.Lines(r, lines[:min(len(lines), 3)], ui.Body.In(ui.Coral))
	default:
		c.Paragraph(&r, "A friend presses Invite friends, and tells you the words that appear. Your koi does not grow hungry while you type.", ui.Body.In(ui.Mist))
	}
}

func (s *Screen) drawStages(r ui.Rect, reached link.Stage) {
	c := s.ui
	stages := [...]string{link.Looking: "Looking for the room", link.Found: "Found it", link.Connecting: "Connecting"}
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
			s.drawWaiting(dot, ui.Mint)
		default:
			c.Dot(dot, 4, ui.Foam.Fade(0.25))
		}
		c.Text(place.CutTop(22), name, style)
	}
}
