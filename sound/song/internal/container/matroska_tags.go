package container

import (
	"cmp"
	"strings"

	"shoal/sound/song/internal/tags"
)

// The elements of Matroska that describe a song.
const (
	mkvInfo          = 0x1549a966
	mkvTitle         = 0x7ba9
	mkvTags          = 0x1254c367
	mkvTargets       = 0x63c0
	mkvTargetLevel   = 0x68ca
	mkvTargetTrack   = 0x63c5
	mkvTargetChapter = 0x63c4
	mkvTargetFile    = 0x63c6
	mkvTagName       = 0x45a3
	mkvTagString     = 0x4487
	mkvAttachments   = 0x1941a469
	mkvFileType      = 0x4660
	mkvFileData      = 0x465c
)

// matroskaTags prefers the tags that target the song, and falls back on the
// segment's title and the album's artist. A tag that states no level is by
// default the album's, but ffmpeg writes a song's so, and then none for the song.
func matroskaTags(segment element, trackUID int64) tags.Tags {
	const songLevel, albumLevel = 30, 50
	var (
		file    tags.Tags
		byLevel = map[int64]*tags.Tags{0: {}, songLevel: {}, albumLevel: {}}
	)
	for e := range segment.children() {
		switch e.id {
		case mkvInfo:
			file.Set("TITLE", e.find(mkvTitle).text())
		case mkvTags:
			for tag := range e.children() {
				targets := tag.find(mkvTargets)
				if found := byLevel[targets.find(mkvTargetLevel).number()]; found != nil && targetsTrack(targets, trackUID) {
					for simple := range tag.children() {
						found.Set(simple.find(mkvTagName).text(), simple.find(mkvTagString).text())
					}
				}
			}
		case mkvAttachments:
			for attached := range e.children() {
				if data := attached.find(mkvFileData).body; strings.HasPrefix(attached.find(mkvFileType).text(), "image/") {
					file.SetPicture(false, data.Size(), data.Reader())
				}
			}
		}
	}
	song, album := byLevel[songLevel].Or(file), *byLevel[albumLevel]
	if byLevel[songLevel].Title == "" {
		song = song.Or(*byLevel[0])
	} else {
		album = album.Or(*byLevel[0])
	}
	return song.Or(tags.Tags{Artist: album.Artist, Album: cmp.Or(album.Album, album.Title), Disc: album.Track})
}

// targetsTrack reports whether a tag is of that track, and not of another, a chapter or an attachment.
func targetsTrack(targets element, uid int64) bool {
	named, ours := false, false
	for target := range targets.children() {
		if target.id == mkvTargetTrack || target.id == mkvTargetChapter || target.id == mkvTargetFile {
			named = named || target.number() != 0
			ours = ours || target.id == mkvTargetTrack && target.number() == uid
		}
	}
	return !named || ours && targets.find(mkvTargetChapter).number() == 0
}
