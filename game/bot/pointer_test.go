package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"shoal/game/internal/pond"
)

const cleanPointer = "ms,x,y\n0,0.25,0.5\n500,1,0\n1250,0.75,0.125\n"

var cleanRecording = recording{
	{0, pond.Vec{X: 400, Y: 450}},
	{500 * time.Millisecond, pond.Vec{X: 1600, Y: 0}},
	{1250 * time.Millisecond, pond.Vec{X: 1200, Y: 112.5}},
}

func savedPointers(t testing.TB) map[string]string {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(cleanPointer, ",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"clean":           cleanPointer,
		"Windows":         "\ufeff" + strings.ReplaceAll(cleanPointer, "\n", "\r\n"),
		"old Mac":         strings.ReplaceAll(cleanPointer, "\n", "\r"),
		"Unicode text":    wide,
		"typed":           " MS, X, Y \n\n0, .25, 0.5\n# a dart\n500, 1, 0\n1250, 0.75, 1.25e-1",
		"German":          "sep=;\nms;x;y\n0;0,25;0,5\n500;1;0\n1.250;0,75;0,125\n;;\n",
		"French":          "ms,x,y\n0,\"0,25\",\"0,5\"\n500,1,0\n1\u202f250,\"0,75\",\"0,125\"\n",
		"with thousands":  "\"ms\",\"x\",\"y\"\n0,0.25,0.5\n500,1,0\n\"1,250\",0.75,0.125\n",
		"with a title":    "Ann's \"best\" swim,,\n,,\n" + cleanPointer,
		"other columns":   ",y,button,ms,x,\n0,0.5,left,0,0.25,\n1,0,,500,1,\n2,0.125,,1250,0.75\n",
		"from wall clock": "ms,x,y\n1700000000000,0.25,0.5\n1700000000500,1,0\n1700000001250.0,0.75,0.125\n",
	}
}

func TestAPointerFileMeansTheSameHoweverItWasSaved(t *testing.T) {
	for name, text := range savedPointers(t) {
		if got, err := parsePointer(strings.NewReader(text)); err != nil || !slices.Equal(got, cleanRecording) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestABadPointerFileSaysWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no header",
		"0,0.5,0.5\n":                           "no header",
		"ms,x,y\n":                              "no rows",
		"ms,x,y,x\n0,0,0,1\n":                   "two columns are named x",
		"ms,x,y\n0,640,360\n":                   "line 2: the place 640, 360 is outside",
		"ms,x,y\n0,0.5\n":                       `line 2: y is ""`,
		"ms,x,y\n\n0,NaN,0.5\n":                 `line 3: x is "NaN"`,
		"ms,x,y\n0,0,5,0,5\n":                   "line 2 has more cells",
		"ms;x;y\n0;0,5;0.125\n":                 `line 2: y is "0.125"`,
		"ms,x,y\n9,0,0\n8,0,0\n":                "line 3: ms goes back",
		"ms,x,y\n0,0,0\n1e18,0,0\n":             "line 3 is over a day",
		strings.Repeat(" ", mostPointerBytes+1): "over 16 MB",
	} {
		if _, err := parsePointer(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestARecordingLoops(t *testing.T) {
	for ms, want := range map[int]int{0: 0, 499: 0, 500: 1, 1250: 2, 1874: 2, 1875: 0, 1875 + 500: 1} {
		if got := cleanRecording.at(time.Duration(ms) * time.Millisecond); got != cleanRecording[want].place {
			t.Errorf("at %d ms it is at %v, want row %d", ms, got, want)
		}
	}
	if got := cleanRecording[:1].at(time.Hour); got != cleanRecording[0].place {
		t.Errorf("a resting pointer is at %v", got)
	}
}

func FuzzPointer(f *testing.F) {
	for _, text := range savedPointers(f) {
		f.Add(text, uint32(1000))
	}
	f.Fuzz(func(t *testing.T, text string, ms uint32) {
		r, err := parsePointer(strings.NewReader(text))
		if err != nil {
			return
		}
		p := r.at(time.Duration(ms) * time.Millisecond)
		if inside := p.X >= 0 && p.X <= pond.Width && p.Y >= 0 && p.Y <= pond.Height; !inside {
			t.Errorf("the pointer is at %v", p)
		}
	})
}
