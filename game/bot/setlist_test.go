package bot

import (
	"slices"
	"testing"

	"shoal/game/internal/view"
	"shoal/internal/lang"
)

func TestOnlyARefusalCountsAgainstABotsSongs(t *testing.T) {
	var reported []string
	b := &bot{Config: Config{Trouble: func(text string) { reported = append(reported, text) }}, setlist: setlist{paths: 1}}
	b.reportTroubles(&view.View{Notices: []view.Notice{{Text: lang.M("Olga will not hear it"), Trouble: true}, {Text: lang.M("it is protected"), Trouble: true, Refusal: true}}})
	if !slices.Equal(reported, []string{"Olga will not hear it"}) || !slices.Equal(b.setlist.refusals, []string{"it is protected"}) {
		t.Errorf("it reported %q, and counted %q as refusals", reported, b.setlist.refusals)
	}
}
