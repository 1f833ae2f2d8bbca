//go:build !js

package songs

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// saveFile puts a file with the player's music, and says where.
func saveFile(name string, content []byte) (place string, err error) {
	folder := xdg.UserDirs.Music
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	return filepath.Join(filepath.Base(folder), name), os.WriteFile(filepath.Join(folder, name), content, 0o644)
}
