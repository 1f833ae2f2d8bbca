package container

import (
	"github.com/abema/go-mp4"

	"shoal/sound/song/internal/media"
)

// mp4Samples reads a track's packets, which MP4 calls samples: first those
// that the movie's table lists, and then those of any fragments.
type mp4Samples struct {
	file     media.File
	table    box
	defaults *mp4.Trex // nil unless the movie says that fragments follow
}

func newMP4Samples(file media.File, movie, track box) mp4Samples {
	s := mp4Samples{file: file, table: track.find("mdia", "minf", "stbl")}
	var header mp4.Tkhd
	track.find("tkhd").read(&header)
	for b := range boxes(movie.find("mvex").body) {
		var defaults mp4.Trex
		if b.name == "trex" && b.read(&defaults) && defaults.TrackID == header.TrackID {
			s.defaults = &defaults
		}
	}
	return s
}

// A visit is told where a packet is in the file, and reports whether to go on.
type visit func(at, size int64) bool

func (s mp4Samples) packets(yield func(Packet) bool) {
	read := func(at, size int64) bool {
		data := s.file.Peek(at, min(size, MaxPacket))
		return int64(len(data)) == size && yield(Packet{Data: data})
	}
	if s.walkTable(read) && s.defaults != nil {
		s.walkFragments(read)
	}
}

// walkTable finds packets by their sizes, by the offsets of the chunks that
// they lie in, and by runs of chunks that hold equally many.
func (s mp4Samples) walkTable(visit visit) bool {
	sizes, runs := s.table.find("stsz").table(), s.table.find("stsc").table()
	offsets, wide := s.table.find("stco").table(), false
	if len(offsets.Data) == 0 {
		offsets, wide = s.table.find("co64").table(), true
	}
	sameSize, left := sizes.Take(32), sizes.Take(32)
	runs.At += 32 // their count
	perChunk, nextRun := 0, runs.Take(32)
	for chunk := range min(offsets.Take(32), len(offsets.Data)/4) {
		if chunk+1 == nextRun {
			perChunk, _, nextRun = runs.Take(32), runs.Take(32), runs.Take(32)
		}
		at := int64(offsets.Take(32))
		if wide {
			at = at<<32 | int64(offsets.Take(32))
		}
		for range min(perChunk, left) {
			size := int64(sameSize)
			if size == 0 {
				size = int64(sizes.Take(32))
			}
			if sizes.Overrun() || offsets.Overrun() || !visit(at, size) {
				return false
			}
			at, left = at+size, left-1
		}
	}
	return true
}

// walkFragments reads the fragments in which streams and browsers' recordings
// are written. Each has a small table of its own.
func (s mp4Samples) walkFragments(visit visit) {
	for fragment := range boxes(s.file) {
		if fragment.name != "moof" {
			continue
		}
		for track := range boxes(fragment.body) {
			var header mp4.Tfhd
			ours := track.name == "traf" && track.find("tfhd").read(&header) && header.TrackID == s.defaults.TrackID
			if ours && !s.walkRuns(track, header, fragment.at, visit) {
				return
			}
		}
	}
}

func (s mp4Samples) walkRuns(track box, header mp4.Tfhd, base int64, visit visit) bool {
	const (
		hasOffset, hasFirstFlags                   = 0x1, 0x4
		hasDuration, hasSize, hasFlags, hasReorder = 0x100, 0x200, 0x400, 0x800
	)
	if header.CheckFlag(mp4.TfhdBaseDataOffsetPresent) {
		base = int64(header.BaseDataOffset)
	}
	usualSize := int64(s.defaults.DefaultSampleSize)
	if header.CheckFlag(mp4.TfhdDefaultSampleSizePresent) {
		usualSize = int64(header.DefaultSampleSize)
	}
	at := base
	for run := range boxes(track.body) {
		if run.name != "trun" {
			continue
		}
		flags, b := (&media.Bits{Data: run.body.Peek(0, 4)}).Take(32), run.table()
		field := func(flag int, otherwise int64) int64 {
			if flags&flag == 0 {
				return otherwise
			}
			return b.Signed(32)
		}
		count := b.Take(32)
		at = base + field(hasOffset, at-base)
		field(hasFirstFlags, 0)
		for range count {
			_, size, _, _ := field(hasDuration, 0), field(hasSize, usualSize), field(hasFlags, 0), field(hasReorder, 0)
			if b.Overrun() || size <= 0 {
				break
			}
			if !visit(at, size) {
				return false
			}
			at += size
		}
	}
	return true
}
