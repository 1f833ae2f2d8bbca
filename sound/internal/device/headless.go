//go:build headless

package device

import (
	"context"
	"errors"
)

var drivers = []driver{func(context.Context, Source, func(string)) error { return errors.ErrUnsupported }}

// Inputs lists what this build can record: nothing.
func Inputs() []Input { return nil }

const reopens = false

func (*recording) run(context.Context, Input) error { return errCannotRecord }
