package screen_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/link"
)

const top = "../../.."

// The window rewords what is wrong with a code, so those messages are read off
// the screen. It shows the rest as they are written, but for a capital letter.
func TestTheManualQuotesWhatTheWindowSays(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(top, "docs", "troubleshooting.md"))
	if err != nil {
		t.Fatal(err)
	}
	said := joinFailures(t) + literals(t, "game", "sound", "internal", "net/mesh", "net/link", "net/internal")
	quotes := regexp.MustCompile(`"([^"\n]+)"`).FindAllStringSubmatch(string(manual), -1)
	if len(quotes) < 10 {
		t.Fatalf("only %d quotations were found", len(quotes))
	}
	for _, quote := range quotes {
		for part := range strings.SplitSeq(quote[1], "…") {
			if !strings.Contains(said, strings.TrimSpace(part)) {
				t.Errorf("the window never says %q", part)
			}
		}
	}
}

// joinFailures returns what the Join sheet shows for each thing that can go wrong.
func joinFailures(t *testing.T) string {
	s := alone(t)
	s.Strike('j')
	s.Type("chair sugar expert pirat")
	s.Strike(ui.Enter)
	shown := strings.Fields(s.Text())
	s.Strike(ui.Enter)
	for _, failure := range []error{
		link.ErrNoNetwork, link.ErrNoRoom, link.ErrNoRoute, link.ErrFull, link.ErrLocked,
		link.VersionError{Ours: 1, Theirs: 2}, link.VersionError{Ours: 2, Theirs: 1},
	} {
		s.Shows.Connection = view.Connection{Failure: failure}
		shown = append(shown, strings.Fields(s.Text())...)
	}
	return strings.Join(shown, " ")
}

// literals returns each string in the source of those folders, as it is and with a capital.
func literals(t *testing.T, folders ...string) string {
	var all strings.Builder
	for _, folder := range folders {
		err := filepath.WalkDir(filepath.Join(top, folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
					if text, _ := strconv.Unquote(literal.Value); text != "" {
						all.WriteString("\n" + text + "\n" + strings.ToUpper(text[:1]) + text[1:])
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all.String()
}
