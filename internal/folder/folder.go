// Package folder says where Shoal keeps things: under the home that a player
// chose, or else, if that is empty, where the system expects.
package folder

import (
	"os"
	"path/filepath"
)

// Home returns the folder of players and crash reports, which may not exist yet.
func Home(chosen string) (string, error) {
	if chosen != "" {
		return chosen, nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(config, "shoal"), nil
}

// Songs returns the folder of cached songs, or "" if the system has no place for one.
func Songs(chosen string) string {
	if chosen != "" {
		return filepath.Join(chosen, "songs")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "shoal", "songs")
}
