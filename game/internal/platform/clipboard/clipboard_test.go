//go:build windows || darwin

package clipboard

import "testing"

func TestAnyScriptSurvivesCopyAndPasteWithNoLocale(t *testing.T) {
	for _, name := range []string{"LANG", "LC_CTYPE", "LC_ALL"} {
		t.Setenv(name, "")
	}
	var board Clipboard
	defer board.Close()
	if was, err := board.Read(); err == nil {
		defer func() { _ = board.Write(was) }() // It is the developer's own clipboard.
	}
	const text = "Zoë さかな שלום 🐟"
	if err := board.Write(text); err != nil {
		t.Fatal(err)
	}
	if got, err := board.Read(); got != text || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
