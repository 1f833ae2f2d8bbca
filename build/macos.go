package main

import (
	"bytes"
	"fmt"

	"github.com/jackmordaunt/icns/v3"

	"shoal/assets"
)

var macOS = platform{name: "macos", goos: "darwin", program: bundleExecutable, documents: bundleContents + "Resources/", extras: bundle, sign: seal}

const (
	bundleID         = "game.shoal.Shoal"
	bundleContents   = "Shoal.app/Contents/"
	bundleInfo       = bundleContents + "Info.plist"
	bundleExecutable = bundleContents + "MacOS/shoal"
)

// infoPlist takes the version. Its oldest system is Go's.
const infoPlist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundleName</key><string>Shoal</string>
	<key>CFBundleIdentifier</key><string>` + bundleID + `</string>
	<key>CFBundleExecutable</key><string>shoal</string>
	<key>CFBundleIconFile</key><string>shoal.icns</string>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
	<key>CFBundleShortVersionString</key><string>%[1]s</string>
	<key>CFBundleVersion</key><string>%[1]s</string>
	<key>LSApplicationCategoryType</key><string>public.app-category.casual-games</string>
	<key>LSMinimumSystemVersion</key><string>12.0</string>
	<key>NSHighResolutionCapable</key><true/>
	<key>NSSupportsAutomaticGraphicsSwitching</key><true/>
	<key>NSLocalNetworkUsageDescription</key>
	<string>Shoal looks on this network for friends who have your room code, and plays with them directly.</string>
	<key>NSMicrophoneUsageDescription</key>
	<string>When you press Listen along, Shoal finds the beat of the music in the room. No sound is sent or stored.</string>
</dict>
</plist>
`

func bundle(version string) ([]file, error) {
	var icon bytes.Buffer
	err := icns.Encode(&icon, assets.Icon(1024))
	return []file{
		{bundleInfo, document, fmt.Appendf(nil, infoPlist, version)},
		{bundleContents + "Resources/shoal.icns", document, icon.Bytes()},
	}, err
}
