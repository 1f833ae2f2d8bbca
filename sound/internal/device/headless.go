//go:build headless

package device

import (
	"context"
	"errors"
)

var drivers = []driver{func(context.Context, Source, func(string)) error { return errors.ErrUnsupported }}
