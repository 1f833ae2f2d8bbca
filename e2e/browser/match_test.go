//go:build e2e && linux

package browser_test

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// The video's picture is the bytes of a word, and its tags hold a place and an address. It was made with:
//
//	yes PRIVATE | head -c 2304 | ffmpeg -f rawvideo -pix_fmt rgb24 -s 8x8 -r 1 -i - \
//		-f lavfi -i 'aevalsrc=0.6*sin(2*PI*220*t)*exp(-12*mod(t\,0.5)):d=12:s=22050' -c:v copy -c:a aac -b:a 24k \
//		-metadata location=+12.3400-056.7800/ -metadata comment=owner@example.org holiday.mov
const videoLength = 12 * time.Second

var videoSecrets = []string{"PRIVATE", "+12.34", "owner@example.org", "Lavf"}

func TestAMatchFromAVideoHasOneChampionAndGivesAwayOnlyItsSound(t *testing.T) {
	video, err := filepath.Abs("testdata/holiday.mov")
	must(t, err)
	home := rig.NewLab(t).Home(rig.Offline)
	ann, link := invite(home.Machine(), "--song", video, "--match", "1", "--start-with", "3")
	bob := home.Machine().Bot(ann.Code(), "--name", "Bob")
	cat := open(t, home.Machine().Chromium(), rig.Screen{Width: 390, Height: 500}, link, "name=Cat")

	starts := time.UnixMicro(bob.Await("song", rig.Titled("holiday")).Starts)
	time.Sleep(time.Until(starts.Add(videoLength - 4*time.Second)))
	bob.Freeze()
	result, champion := ann.Await("result"), ann.Await("champion").Player
	// A log does not say which round a bite fell in, so the start has a margin.
	eaten := len(bob.Events("ate", rig.About(bob.ID()), rig.After(starts.Add(time.Second))))
	bob.Wake()

	if _, listed := result.Scores[bob.ID()]; !listed || len(result.Scores) != 3 || result.Pellets[bob.ID()] < eaten {
		t.Errorf("Bob had eaten %d pellets when he froze, and the result is %s", eaten, result.Line)
	}
	for _, p := range []*rig.Player{ann, bob, cat.Player} {
		theirs := p.Await("champion").Player
		if results := p.Events("result"); theirs != champion || len(results) != 1 || !maps.Equal(results[0].Scores, result.Scores) {
			t.Errorf("%s has the champion %s after %v, and Ann has %s after %s", p, theirs, results, champion, result.Line)
		}
	}

	bob.Stop()
	if found := secretsIn(t, video); len(found) != len(videoSecrets) {
		t.Fatalf("the video holds only %q", found)
	}
	if songs, _ := filepath.Glob(filepath.Join(bob.Home, "songs", "*.song*")); len(songs) != 1 {
		t.Errorf("Bob's cache holds %v", songs)
	}
	if found := secretsIn(t, bob.Home); len(found) > 0 {
		t.Errorf("Bob's home holds %q", found)
	}
}

// secretsIn searches a file, or every file in a folder.
func secretsIn(t *testing.T, root string) (found []string) {
	t.Helper()
	must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		for _, secret := range videoSecrets {
			if bytes.Contains(data, []byte(secret)) {
				found = append(found, secret)
			}
		}
		return err
	}))
	return found
}
