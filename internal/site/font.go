package site

import (
	"encoding/binary"
	"slices"
	"unicode"

	"golang.org/x/image/font/sfnt"
)

const (
	fontPackage = "github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	fontSource  = "mplus-1p-regular.ttf"
)

// common is a twentieth of the font: Latin, Greek, Cyrillic and punctuation. A page leaves the rest to the system's fonts.
var common = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x20, Hi: 0x17f, Stride: 1}, {Lo: 0x370, Hi: 0x45f, Stride: 1}, {Lo: 0x2010, Hi: 0x203a, Stride: 1},
	{Lo: 0x20ac, Hi: 0x20ac, Stride: 1}, {Lo: 0x2190, Hi: 0x2193, Stride: 1}, {Lo: 0x2212, Hi: 0x2212, Stride: 1},
}}

// subset returns the game's TrueType font with only the common characters. What is
// left of each table becomes zeros, which compress to nothing, so no table has to move.
func subset(ttf []byte) ([]byte, error) {
	font, err := sfnt.Parse(ttf)
	if err != nil {
		return nil, err
	}
	be, out := binary.BigEndian, slices.Clone(ttf)
	tables := map[string][]byte{}
	for entry := range slices.Chunk(out[12:][:16*be.Uint16(out[4:])], 16) {
		tables[string(entry[:4])] = out[be.Uint32(entry[8:]):][:be.Uint32(entry[12:])]
	}

	var groups []uint32           // of the new character map: first, last, glyph
	kept := map[int]bool{0: true} // the box for a missing character
	for char := rune(0); char <= 0xffff; char++ {
		if glyph, _ := font.GlyphIndex(nil, char); glyph != 0 && unicode.Is(common, char) {
			groups = append(groups, uint32(char), uint32(char), uint32(glyph))
			kept[int(glyph)] = true
		}
	}
	outlines, offsets := slices.Clone(tables["glyf"]), slices.Clone(tables["loca"])
	clear(tables["glyf"])
	end, withOwnWidth := 0, int(be.Uint16(tables["hhea"][34:]))
	for glyph := range font.NumGlyphs() {
		if kept[glyph] {
			end += copy(tables["glyf"][end:], outlines[be.Uint32(offsets[4*glyph:]):be.Uint32(offsets[4*glyph+4:])])
		} else if glyph < withOwnWidth-1 { // The last width is also that of every later glyph.
			clear(tables["hmtx"][4*glyph:][:4])
		}
		be.PutUint32(tables["loca"][4*glyph+4:], uint32(end))
	}
	clear(tables["vmtx"]) // for vertical text

	// One subtable, of format 12, for Windows and all of Unicode.
	header := []uint32{1, 3<<16 | 10, 12, 12 << 16, uint32(16 + 4*len(groups)), 0, uint32(len(groups) / 3)}
	clear(tables["cmap"])
	_, err = binary.Encode(tables["cmap"], be, slices.Concat(header, groups))
	return out, err
}
