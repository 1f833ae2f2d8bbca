package main

import (
	"bytes"
	"image/png"

	"shoal/assets"
)

var (
	linux    = platform{name: "linux", goos: "linux", layout: linuxLayout, format: tarred}
	headless = platform{name: "headless-linux", goos: "linux", tags: "headless", layout: headlessLayout, format: tarred}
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

func linuxLayout(c contents) ([]file, error) {
	var icon bytes.Buffer
	err := png.Encode(&icon, assets.Icon(256))
	return []file{
		{"shoal/shoal", program, c.binary},
		{"shoal/shoal.desktop", document, []byte(desktopEntry)},
		{"shoal/shoal.png", document, icon.Bytes()},
		{"shoal/LICENSES.txt", document, c.licences},
		{"shoal/source.zip", document, c.source},
	}, err
}

func headlessLayout(c contents) ([]file, error) {
	return []file{
		{"shoal-headless/shoal", program, c.binary},
		{"shoal-headless/LICENSES.txt", document, c.licences},
		{"shoal-headless/source.zip", document, c.source},
	}, nil
}
