//go:build !js

package invite

func (c Code) stretch() []byte { return c.hash() }
