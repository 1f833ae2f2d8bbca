// Package lang puts what a player reads into the player's language.
//
// The English text stands in the code, as a format for package fmt, and is the key
// to each language's catalogue. It must be a string literal in a call of T, M or
// Errorf, which is how the tests find it. See docs/dev/translating.md.
package lang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/message"
)

// T returns a text in the player's language. Its first %d chooses the plural form.
func T(format string, args ...any) string { return M(format, args...).Local() }

// A Message is a text that is translated later: one in a table, or one that is also logged.
type Message struct {
	format string
	args   []any
}

// M returns a Message. An argument that is a Message or an error is translated with it.
func M(format string, args ...any) Message { return Message{format, args} }

// IsZero reports whether there is no text.
func (m Message) IsZero() bool { return m.format == "" }

// String returns the text in English.
func (m Message) String() string { return m.print(Languages[0].printer(), m.args) }

// Local returns the text in the player's language.
func (m Message) Local() string {
	args := slices.Clone(m.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Message:
			args[i] = arg.Local()
		case error:
			args[i] = Explain(arg)
		}
	}
	return m.print(Current().printer(), args)
}

func (m Message) print(p *message.Printer, args []any) string {
	return p.Sprintf(message.Key(m.format, withoutWrap(m.format)), args...)
}

// withoutWrap replaces %w, which only fmt.Errorf knows.
func withoutWrap(format string) string { return wrapVerb.Replace(format) }

var wrapVerb = strings.NewReplacer("%w", "%v", "]w", "]v")

// Errorf is fmt.Errorf for an error that a player may read. Its Error method
// returns English, for the log and the command line. Explain translates it.
func Errorf(format string, args ...any) error {
	return &messageError{fmt.Errorf(format, args...), M(format, args...)}
}

type messageError struct {
	error
	message Message
}

func (e *messageError) Unwrap() error { return e.error }
func (e *messageError) Local() string { return e.message.Local() }

// An Error can be said in the player's language.
type Error interface {
	error
	Local() string
}

// Explain returns an error's text, with the first Error in its chain translated.
// One that has none comes from the system or a library: see explainForeign.
func Explain(err error) string {
	if known, ok := errors.AsType[Error](err); ok {
		return strings.Replace(err.Error(), known.Error(), known.Local(), 1)
	}
	if Current().Code == "en" {
		return err.Error()
	}
	return explainForeign(err)
}
