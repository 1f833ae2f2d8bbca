package main

import (
	"bytes"
	"image/png"

	"shoal/assets"
)

var (
	linux    = platform{name: "linux", goos: "linux", program: "shoal/shoal", documents: "shoal/", extras: launcher}
	headless = platform{name: "headless-linux", goos: "linux", tags: "headless", program: "shoal-headless/shoal", documents: "shoal-headless/"}
)

const desktopEntry = `[Desktop Entry]
Type=Application
Name=Shoal
Comment=An aquarium that friends share
Exec=shoal
Icon=shoal
Terminal=false
Categories=Game;ArcadeGame;
Keywords=koi;fish;music;multiplayer;
StartupWMClass=Shoal
`

func launcher(string) ([]file, error) {
	var icon bytes.Buffer
	err := png.Encode(&icon, assets.Icon(256))
	return []file{
		{"shoal/shoal.desktop", document, []byte(desktopEntry)},
		{"shoal/shoal.png", document, icon.Bytes()},
	}, err
}
