// Package assets holds the art that is built into the program: the shaders
// that paint the water, and the icon. It needs no display.
package assets

import (
	"embed"
	"fmt"
	"slices"
)

//go:embed shaders/*.kage
var shaders embed.FS

// Shader returns the Kage source of the named shader, with the declarations
// that all of them share.
func Shader(name string) ([]byte, error) {
	common, err := shaders.ReadFile("shaders/common.kage")
	if err != nil {
		return nil, fmt.Errorf("read the shaders' common part: %w", err)
	}
	own, err := shaders.ReadFile("shaders/" + name + ".kage")
	if err != nil {
		return nil, fmt.Errorf("read the %s shader: %w", name, err)
	}
	return slices.Concat(common, own), nil
}
