package container

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/abema/go-mp4"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// mp4Refusals names the kinds of track that people have and Shoal cannot play.
var mp4Refusals = map[string]string{
	"ac-3": "Dolby Digital", "ec-3": "Dolby Digital Plus", "ac-4": "Dolby AC-4", "dtsc": "DTS", "samr": "AMR", "sawb": "AMR",
	"apac": "APAC",
}

// openMP4 takes the first track of sound that it can play.
func openMP4(file media.File) (*Track, error) {
	movie := box{body: file}.find("moov")
	if movie.name == "" {
		brand := file.Peek(8, 4)
		if slices.Contains([]string{"heic", "heix", "mif1", "avif"}, string(brand)) {
			return nil, errPicture
		}
		return nil, media.ErrDamaged
	}
	var refusal error
	for track := range boxes(movie.body) {
		if track.name != "trak" || string(track.find("mdia", "hdlr").body.Peek(8, 4)) != "soun" {
			continue
		}
		t, err := openMP4Track(file, movie, track)
		if err == nil {
			return t, nil
		}
		refusal = cmp.Or(refusal, err)
	}
	switch {
	case refusal != nil:
		return nil, refusal
	case movie.find("trak", "mdia", "hdlr").name == "":
		return nil, media.ErrDamaged
	}
	return nil, errSilent
}

func openMP4Track(file media.File, movie, track box) (*Track, error) {
	samples := newMP4Samples(file, movie, track)
	c, codecPriming, err := mp4Codec(samples.table.find("stsd"), samples.packets)
	if err != nil {
		return nil, err
	}
	priming, length := mp4Span(movie, track, c.Format().Rate, int64(codecPriming))
	if samples.defaults != nil { // the header knows only of what comes before the fragments
		length = 0
	}
	return &Track{Part: Part{c, priming, length}, Frames: length, packets: samples.packets, tags: func() tags.Tags { return mp4Tags(movie) }}, nil
}

// mp4Codec also returns any priming that the codec's own header declares.
func mp4Codec(description box, inside iter.Seq[Packet]) (c codec.Codec, priming int, err error) {
	entry := description.after(8).find(string(description.body.Peek(12, 4))) // the first
	fields := int64(28)
	if quickTime := entry.body.Bytes(9, 1); media.HasAt(description.body.Peek(0, 1), 0, "\x00") && len(quickTime) == 1 {
		fields += map[byte]int64{1: 16, 2: 36}[quickTime[0]]
	}
	config := func(name string) box {
		if b := entry.after(fields).find(name); b.name != "" {
			return b
		}
		return entry.after(fields).find("wave", name)
	}
	switch entry.name {
	case "mp4a":
		c, err = mpeg4Codec(config("esds"), inside)
	case ".mp3":
		c, err = mp3Inside(inside)
	case "alac":
		c, err = codec.NewALAC(config("alac").body.Peek(4, tags.MaxText))
	case "fLaC":
		c, err = codec.NewFLAC(config("dfLa").body.Peek(8, codec.FLACInfoSize))
	case "Opus":
		c, priming, err = codec.NewOpus(opusHead(config("dOps").body.Peek(0, tags.MaxText)))
	case "drms", "enca", "aavd":
		err = errProtected
	case "":
		err = media.ErrDamaged
	default:
		err = refuse("MP4", mp4Refusals[entry.name])
	}
	return c, priming, err
}

func mpeg4Codec(b box, inside iter.Seq[Packet]) (codec.Codec, error) {
	var esds mp4.Esds
	b.read(&esds)
	for i, d := range esds.Descriptors {
		if d.DecoderConfigDescriptor == nil {
			continue
		}
		switch d.DecoderConfigDescriptor.ObjectTypeIndication {
		case 0x40, 0x66, 0x67, 0x68:
			if i+1 < len(esds.Descriptors) {
				return codec.NewAAC(esds.Descriptors[i+1].Data)
			}
		case 0x69, 0x6b:
			return mp3Inside(inside)
		default:
			return nil, media.UnsupportedKind("MP4")
		}
	}
	return nil, media.ErrDamaged
}

// opusHead turns a dOps box into the header that Ogg has, whose numbers run the other way.
func opusHead(dOps []byte) []byte {
	head := append([]byte(opusMark), dOps...)
	if len(head) >= 18 {
		slices.Reverse(head[10:12])
		slices.Reverse(head[12:16])
		slices.Reverse(head[16:18])
	}
	return head
}

// mp4Span returns how many frames come before the song, and how many are the
// song's, or 0. An edit list says so, or else iTunes' tag, or else the codec.
func mp4Span(movie, track box, rate int, codecPriming int64) (priming, length int64) {
	var (
		movieHeader mp4.Mvhd
		mediaHeader mp4.Mdhd
		edits       mp4.Elst
	)
	if !movie.find("mvhd").read(&movieHeader) || !track.find("mdia", "mdhd").read(&mediaHeader) {
		return codecPriming, 0
	}
	frames := func(ticks float64, perSecond uint32) int64 {
		return int64(min(math.Round(ticks*float64(rate)/float64(max(perSecond, 1))), 1<<40))
	}
	var ticks float64
	times := track.find("mdia", "minf", "stbl", "stts").table()
	for rows := times.Take(32); rows > 0 && !times.Overrun(); rows-- {
		ticks += float64(times.Take(32)) * float64(times.Take(32))
	}
	whole := frames(ticks, mediaHeader.Timescale)

	track.find("edts", "elst").read(&edits)
	for i := range edits.Entries {
		start, duration := edits.GetMediaTime(i), edits.GetSegmentDuration(i)
		if start < 0 { // a pause, which keeps sound in step with pictures
			continue
		}
		const mostCut = 1 << 28 // over an hour; all that is cut has to be decoded
		priming = min(frames(float64(start), mediaHeader.Timescale), mostCut)
		length = whole - priming
		// The movie's clock is coarse, so the packets' own times are better where the two agree.
		if duration > 0 && i == len(edits.Entries)-1 && frames(float64(duration)+1, movieHeader.Timescale) < length {
			length = frames(float64(duration), movieHeader.Timescale)
		}
		return priming, length
	}
	var zero, lead, padding, song uint32
	if n, _ := fmt.Sscanf(itunesTag(movie, "iTunSMPB"), "%x %x %x %x", &zero, &lead, &padding, &song); n == 4 && lead < 1<<14 {
		return frames(float64(lead), mediaHeader.Timescale), frames(float64(song), mediaHeader.Timescale)
	}
	return codecPriming, whole - codecPriming
}

func mp4TagList(movie box) media.File { return movie.find("udta", "meta").after(4).find("ilst").body }

func tagValue(item box) media.File { return item.find("data").body.From(8) }

// itunesTag returns a tag that has a name of its own.
func itunesTag(movie box, name string) string {
	for item := range boxes(mp4TagList(movie)) {
		if item.name == "----" && string(item.find("name").body.Peek(4, tags.MaxText)) == name {
			return string(tagValue(item).Peek(0, tags.MaxText))
		}
	}
	return ""
}

func mp4Tags(movie box) (found tags.Tags) {
	keys := map[string]string{"\xa9nam": "TITLE", "\xa9ART": "ARTIST", "\xa9alb": "ALBUM"}
	number := func(value media.File) int {
		return int(binary.BigEndian.Uint16(append(value.Bytes(2, 2), 0, 0)))
	}
	for item := range boxes(mp4TagList(movie)) {
		switch value := tagValue(item); item.name {
		case "trkn":
			found.Track = number(value)
		case "disk":
			found.Disc = number(value)
		case "covr":
			found.SetPicture(false, value.Size(), value.Reader())
		default:
			found.Set(keys[item.name], string(value.Peek(0, tags.MaxText)))
		}
	}
	for item := range boxes(movie.find("udta").body) { // QuickTime's texts follow their length and their language
		length := (&media.Bits{Data: item.body.Peek(0, 2)}).Take(16)
		found.Set(keys[item.name], string(item.body.Peek(4, int64(length))))
	}
	return found
}
