package playlist

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAPlaylistReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "#EXTM3U\n#EXTINF:1,Zoë\nCafé/1 one.mp3\n../2.flac\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":          clean,
		"CRLF and a BOM": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"iTunes' CR":     strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":         wide,
		"Windows-1252":   "Caf\xe9\\1 one.mp3\r\n..\\2.flac",
		"typed":          "\n  \"Café/1 one.mp3\" \n\n\t../2.flac",
		"VLC's":          "Caf%C3%A9/1%20one.mp3\n../2.flac",
		"XSPF": `<?xml version="1.0" encoding="UTF-8"?><playlist xmlns="http://xspf.org/ns/0/" version="1"><location>list.xspf</location><trackList>
			<track><location>Café/1%20one.mp3</location><location>spare.mp3</location><title>x</title></track><track/>
			<track><location>
				../2.flac </location></track></trackList></playlist>`,
		"XSPF in Latin-1": "<?xml version='1.0' encoding='ISO-8859-1'?><playlist><trackList><track><location>Caf\xe9/1 one.mp3</location></track>" +
			"<track><location>../2.flac</location></track></trackList></playlist>",
		"WPL": "\ufeff" + `<?wpl version="1.0"?><smil><head><title>R&B</title></head><body><seq>
			<media src="Caf&#233;\1 one.mp3" tid="{1}"/><media src="..\2.flac"/></seq></body></smil>` + "\r\n",
		"PLS": "[Playlist]\r\nfile10 = ../2.flac\r\nTitle1=x\r\nFile2=Café\\1 one.mp3\r\nNumberOfEntries=2",
	} {
		got, err := Read(strings.NewReader(text))
		if err != nil || !slices.Equal(got, []Entry{{Path: "Café/1 one.mp3"}, {Path: "../2.flac"}}) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestEachKindOfEntryNamesItsFile(t *testing.T) {
	for line, want := range map[string]Entry{
		`/home/a b.mp3`:                  {Path: "/home/a b.mp3", Absolute: true},
		`C:\Music\a.mp3`:                 {Path: "C:/Music/a.mp3", Absolute: true},
		`\\nas\music\a.mp3`:              {Path: "//nas/music/a.mp3", Absolute: true},
		`file:///home/a%20b%23.mp3`:      {Path: "/home/a b#.mp3", Absolute: true},
		`file:///home/100% #1?.mp3`:      {Path: "/home/100% #1?.mp3", Absolute: true},
		`file:/home/a.mp3`:               {Path: "/home/a.mp3", Absolute: true},
		`file://localhost/Users/a.m4a`:   {Path: "/Users/a.m4a", Absolute: true},
		`FILE:///C:/a.mp3`:               {Path: "C:/a.mp3", Absolute: true},
		`file://localhost/C:/a.mp3`:      {Path: "C:/a.mp3", Absolute: true},
		`file://nas/a.mp3`:               {Path: "//nas/a.mp3", Absolute: true},
		`Live: 50%25 off.mp3`:            {Path: "Live: 50%25 off.mp3"},
		`https://example.com/a%20b.mp3`:  {Path: "https://example.com/a%20b.mp3", Web: true},
		`rtsp://radio.example/stream?x=`: {Path: "rtsp://radio.example/stream?x=", Web: true},
	} {
		if got, err := Read(strings.NewReader(line)); err != nil || got[0] != want {
			t.Errorf("%s: %v, %v", line, got, err)
		}
	}
}

func TestALineThatBeginsWithAHashMayNameASong(t *testing.T) {
	got, err := Read(strings.NewReader("#EXTM3U\n#EXTINF:1,a.mp3\n#EXTGRP:x\n#1 Crush.mp3\n# a comment\n#2.mp3\n"))
	if err != nil || !slices.Equal(got, []Entry{{Path: "#1 Crush.mp3"}, {Path: "#2.mp3", Optional: true}}) {
		t.Errorf("%v, %v", got, err)
	}
}

func TestWhatIsNoPlaylistIsRefused(t *testing.T) {
	for want, text := range map[string]string{"empty": "#EXTM3U\n", "damaged": "<playlist><trackList><track>", "not text": "ID3\x03\x00\x00", "limit": strings.Repeat("a\n", maxSize)} {
		if _, err := Read(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

func TestASavedPlaylistNamesTheSameFiles(t *testing.T) {
	saved, err := Encode([]string{"/音楽/a b.mp3", "#1.mp3", "/a%20b.mp3"})
	if err != nil {
		t.Fatal(err)
	}
	got, err := Read(bytes.NewReader(saved))
	if want := []Entry{{Path: "/音楽/a b.mp3", Absolute: true}, {Path: "./#1.mp3"}, {Path: "/a%20b.mp3", Absolute: true}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("%v, %v", got, err)
	}
	if _, err := Encode([]string{"two\nlines.mp3"}); err == nil {
		t.Error("a name became two entries")
	}
}

func FuzzRead(f *testing.F) {
	f.Add("#EXTM3U\nfile:///C:/a%20b.mp3\n\"a\\b\"")
	f.Add("[playlist]\nFile1=http://a/b")
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := Read(strings.NewReader(text))
		if (err == nil) != (len(entries) > 0) || slices.ContainsFunc(entries, func(e Entry) bool { return e.Web && e.Absolute }) {
			t.Errorf("%v, %v", entries, err)
		}
	})
}
