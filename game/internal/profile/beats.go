package profile

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"shoal/internal/lang"
)

// A fixedBeat is a song's beat as its owner fixed it by ear. Each has a document
// of its own, read only when that song is added.
type fixedBeat struct {
	Chart []byte `json:"chart"` // a wire.FixedBeat; null once the fix is undone
}

// beatFile returns nil if nothing can be kept.
func (p *Profile) beatFile(song [32]byte) *document {
	if p.file == nil {
		return nil
	}
	return &document{path: filepath.Join(filepath.Dir(p.file.path), fmt.Sprintf("beat-%x.json", song[:16]))}
}

// Beat returns what KeepBeat was given for a song, or nil.
func (p *Profile) Beat(song [32]byte) []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	var fixed fixedBeat
	if file := p.beatFile(song); file != nil {
		text, _ := file.read() // without it, the song has the beat that is found
		_ = json.Unmarshal(text, &fixed)
	}
	return fixed.Chart
}

// KeepBeat keeps a fixed beat for the song with that hash.
func (p *Profile) KeepBeat(song [32]byte, chart []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	file := p.beatFile(song)
	if file == nil {
		return nil
	}
	if err := write(file, &fixedBeat{chart}); err != nil {
		return lang.Errorf("the beat will not be kept for next time (%w): check that the disk has room", err)
	}
	return nil
}
