package lang

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// textsInUse returns each text that the source gives to T, M or Errorf, or the page's loader to say, and a place where it does.
func textsInUse(t *testing.T) map[string]string {
	const top = "../.."
	texts := map[string]string{}
	err := filepath.WalkDir(top, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, ".js") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		if strings.HasSuffix(path, ".js") {
			for _, match := range regexp.MustCompile(`say\("([^"]+)"`).FindAllSubmatch(source, -1) {
				texts[string(match[1])] = path
			}
		} else if bytes.Contains(source, []byte(`"shoal/internal/lang"`)) && !strings.Contains(path, "screentest") || filepath.Base(path) == "causes.go" {
			findCalls(t, path, texts)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func findCalls(t *testing.T, path string, texts map[string]string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || !slices.Contains([]string{"lang.T", "lang.M", "lang.Errorf", "M"}, types.ExprString(call.Fun)) {
			continue
		}
		place := files.Position(call.Pos()).String()
		literal, ok := call.Args[0].(*ast.BasicLit)
		if !ok {
			t.Errorf("%s: the text must be one string literal", place)
			continue
		}
		text, _ := strconv.Unquote(literal.Value) // The parser has accepted it.
		if want := len(verbsOf(text)); want != len(call.Args)-1 && !strings.Contains(text, "%[") {
			t.Errorf("%s: %q needs %d arguments", place, text, want)
		}
		texts[text] = place
	}
}

// arguments returns the verb that a format uses for each argument, by its number.
func arguments(format string) map[int]string {
	used, next := map[int]string{}, 1
	for _, v := range verbsOf(format) {
		if before, rest, indexed := strings.Cut(v, "["); indexed {
			number, after, _ := strings.Cut(rest, "]")
			next, _ = strconv.Atoi(number)
			v = before + after
		}
		used[next] = v
		next++
	}
	return used
}

// forms returns the plural forms that a language has for whole numbers, and other.
func forms(code string) []string {
	names := map[plural.Form]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other"}
	found := map[string]bool{"other": true}
	for n := range 200 {
		found[names[plural.Cardinal.MatchPlural(language.Make(code), n, 0, 0, 0, 0)]] = true
	}
	return slices.Sorted(maps.Keys(found))
}

func TestEachCatalogueHasEveryTextAndNoOther(t *testing.T) {
	texts := textsInUse(t)
	english, _ := readCatalogue("en")
	for _, l := range Languages {
		entries, err := readCatalogue(l.Code)
		if err != nil {
			t.Fatalf("%s.json: %v", l.Code, err)
		}
		l.printer() // which panics on an entry that the library refuses
		for _, text := range slices.Sorted(maps.Keys(texts)) {
			words := strings.ContainsFunc(verb.ReplaceAllString(text, ""), unicode.IsLetter)
			if entries[text] == nil && words && l.Code != "en" {
				t.Errorf("%s.json lacks %q, from %s", l.Code, text, texts[text])
			}
		}
		for text, e := range entries {
			if texts[text] == "" {
				t.Errorf("%s.json has %q, which is not used", l.Code, text)
			}
			if has := slices.Sorted(maps.Keys(e)); (len(e) > 1 || e["other"] == "") && !slices.Equal(has, forms(l.Code)) {
				t.Errorf("%s.json: %q has the forms %v, and needs %v", l.Code, text, has, forms(l.Code))
			}
			if len(e) > 1 && !slices.Contains(verbsOf(text), "%d") {
				t.Errorf("%s.json: %q has plural forms, and no count", l.Code, text)
			}
			for _, translation := range e {
				if !maps.Equal(arguments(translation), arguments(text)) {
					t.Errorf("%s.json: %q does not have the arguments of %q", l.Code, translation, text)
				}
			}
		}
	}
	if len(texts) < 300 || len(english) == 0 {
		t.Errorf("only %d texts were found, and %d English plurals", len(texts), len(english))
	}
}
