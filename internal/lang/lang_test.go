package lang

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func use(t *testing.T, code string) {
	l, _ := Find(code)
	l.Use()
	t.Cleanup(Languages[0].Use)
}

func TestACountHasItsLanguagesPluralForm(t *testing.T) {
	use(t, "ru")
	for n, want := range map[int][2]string{
		1: {"1 игрок", "1 player"}, 2: {"2 игрока", "2 players"}, 11: {"11 игроков", "11 players"}, 21: {"21 игрок", "21 players"},
	} {
		if m := M("%d players", n); [2]string{m.Local(), m.String()} != want {
			t.Errorf("got %q and %q, want %q", m.Local(), m, want)
		}
	}
}

func TestAnErrorIsTranslatedForThePlayerAndNotForTheLog(t *testing.T) {
	use(t, "ru")
	err := fmt.Errorf("a.mp3: %w", Errorf("Cannot open a room: %v", Errorf("%w, %v", io.EOF, M("%d players", 5))))
	if got, want := Explain(err), "a.mp3: Не удалось открыть комнату: данные обрываются, 5 игроков"; got != want {
		t.Errorf("the player reads %q, want %q", got, want)
	}
	if got, want := err.Error(), "a.mp3: Cannot open a room: EOF, 5 players"; got != want {
		t.Errorf("the log has %q, want %q", got, want)
	}
	if !errors.Is(Errorf("%w", io.EOF), io.EOF) {
		t.Error("the cause is lost")
	}
}

func TestAnErrorOfTheSystemIsTranslatedOrElseQuoted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone.mp3")
	_, missing := os.Open(path)
	use(t, "de")
	for err, want := range map[error]string{
		missing: path + ": Datei oder Ordner nicht gefunden",
		fmt.Errorf("dial tcp: %w", context.DeadlineExceeded): "keine Antwort in der Wartezeit",
		errors.New("0x8007"): "das System meldet „0x8007“",
	} {
		if got := Explain(err); got != want {
			t.Errorf("the player reads %q, want %q", got, want)
		}
	}
}

func TestAPlayersTextIsNoFormat(t *testing.T) {
	if got := T("%s is here", "100%d ${x}"); got != "100%d ${x} is here" {
		t.Errorf("got %q", got)
	}
}

func TestALanguageIsFoundHoweverItIsWritten(t *testing.T) {
	for code, want := range map[string]string{"pt": "pt", "PT-br": "pt", "pt_BR.UTF-8": "pt", "es-419": "es", "ko": "ja", "C": "ja", "": "ja"} {
		if l, ok := Find(" "+code, "ja"); !ok || l.Code != want {
			t.Errorf("%q gives %s, want %s", code, l.Code, want)
		}
	}
	if l, ok := Find("ko"); ok || l.Code != "en" {
		t.Errorf("Korean gives %s", l.Code)
	}
}

func TestAnUnknownLanguageIsRefusedWithTheList(t *testing.T) {
	if err := Check("klingon"); err == nil || !strings.Contains(err.Error(), "es, fr") || Check("") != nil || Check("DE") != nil {
		t.Errorf("klingon gives %v", err)
	}
}
