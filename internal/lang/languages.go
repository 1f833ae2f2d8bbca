package lang

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/jeandeaual/go-locale"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

// A Language is one that has a catalogue.
type Language struct {
	Code    string // such as "es"
	Name    string // in itself
	printer func() *message.Printer
}

// Languages are all that there are, with English first.
var Languages = []*Language{
	newLanguage("en", "English"),
	newLanguage("es", "Español"),
	newLanguage("fr", "Français"),
	newLanguage("de", "Deutsch"),
	newLanguage("pt", "Português"),
	newLanguage("ru", "Русский"),
	newLanguage("ja", "日本語"),
}

var current atomic.Pointer[Language]

// Current returns the player's language, which is English until Use is called.
func Current() *Language { return cmp.Or(current.Load(), Languages[0]) }

// Use makes l the player's language, for the whole process.
func (l *Language) Use() { current.Store(l) }

// Choose uses the first language that there is of those codes, and then of the system's or the browser's.
func Choose(codes ...string) {
	l, found := Find(codes...)
	if !found {
		system, _ := locale.GetLocales() // A system that does not say gets English.
		l, _ = Find(system...)
	}
	l.Use()
}

// Check refuses a code that names none of the Languages. An empty one is no choice, and is allowed.
func Check(code string) error {
	if _, found := Find(code); found || code == "" {
		return nil
	}
	var known []string
	for _, l := range Languages {
		known = append(known, l.Code)
	}
	return fmt.Errorf("there is no language %q: choose one of %s", code, strings.Join(known, ", "))
}

// Find returns the language of the first code that has one, or else English and false.
// A code may be written as people and systems do: "pt", "PT-br" or "pt_BR.UTF-8".
func Find(codes ...string) (*Language, bool) {
	for _, code := range codes {
		code, _, _ = strings.Cut(strings.TrimSpace(code), ".")
		base, _, _ := language.Make(code).Raw()
		if i := slices.IndexFunc(Languages, func(l *Language) bool { return l.Code == base.String() }); i >= 0 {
			return Languages[i], true
		}
	}
	return Languages[0], false
}

//go:embed catalogues
var catalogues embed.FS

// An entry is a translation: one text, or a text for each of the language's plural forms.
type entry map[string]string

func (e *entry) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*e = entry{"other": text}
		return nil
	}
	return json.Unmarshal(data, (*map[string]string)(e))
}

func readCatalogue(code string) (entries map[string]entry, err error) {
	data, err := catalogues.ReadFile("catalogues/" + code + ".json")
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &entries)
	return entries, err
}

// Table returns the translations of texts that have no plural, by language and then by English text.
func Table(texts []string) map[string]map[string]string {
	table := map[string]map[string]string{}
	for _, l := range Languages {
		entries, _ := readCatalogue(l.Code) // The tests read each one.
		table[l.Code] = map[string]string{}
		for _, text := range texts {
			if e, ok := entries[text]; ok {
				table[l.Code][text] = e["other"]
			}
		}
	}
	return table
}

// verb matches one of fmt's verbs, or an escaped percent sign.
var verb = regexp.MustCompile(`%[-+# 0-9.]*(\[\d+\])?[a-zA-Z%]`)

func verbsOf(format string) []string {
	return slices.DeleteFunc(verb.FindAllString(format, -1), func(v string) bool { return v == "%%" })
}

func (e entry) message(key string) catalog.Message {
	if len(e) == 1 {
		return catalog.String(withoutWrap(e["other"]))
	}
	var cases []any
	for _, form := range [...]string{"zero", "one", "two", "few", "many", "other"} {
		if text, ok := e[form]; ok {
			cases = append(cases, form, withoutWrap(text))
		}
	}
	return plural.Selectf(1+slices.Index(verbsOf(key), "%d"), "%d", cases...)
}

// newLanguage reads the catalogue when it is first needed. It is built in and tested, so a fault in it panics.
func newLanguage(code, name string) *Language {
	return &Language{Code: code, Name: name, printer: sync.OnceValue(func() *message.Printer {
		tag, builder := language.Make(code), catalog.NewBuilder()
		entries, err := readCatalogue(code)
		for key, e := range entries {
			err = cmp.Or(err, builder.Set(tag, key, e.message(key)))
		}
		if err != nil {
			panic(fmt.Sprintf("the catalogue %s.json: %v", code, err))
		}
		return message.NewPrinter(tag, message.Catalog(builder))
	})}
}
