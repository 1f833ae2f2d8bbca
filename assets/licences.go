package assets

import _ "embed" // for Licences

// Licences is the licence of Shoal and of all that is linked into it, on any system.
// go run ./build writes it.
//
//go:embed LICENSES.txt
var Licences string
