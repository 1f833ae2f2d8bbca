package assets

import (
	"embed"
	"fmt"
	"image"
	"image/png"

	"golang.org/x/image/draw"
)

// The smaller an icon is, the less margin it has, so that its koi can still be made out.
//
//go:embed icons
var icons embed.FS

// Icon returns the program's icon, that many pixels across. The files are built in, so a fault in one panics.
func Icon(size int) *image.RGBA {
	drawn := 1024
	for _, smaller := range [...]int{128, 64, 32} {
		if size <= smaller {
			drawn = smaller
		}
	}
	file, err := icons.Open(fmt.Sprintf("icons/%d.png", drawn))
	if err != nil {
		panic(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		panic(err)
	}
	icon := image.NewRGBA(image.Rect(0, 0, size, size))
	draw.BiLinear.Scale(icon, icon.Rect, picture, picture.Bounds(), draw.Src, nil)
	return icon
}
