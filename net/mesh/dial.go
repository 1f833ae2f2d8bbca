package mesh

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"shoal/net/invite"
	"shoal/net/link"
)

// Dial opens or joins a room. It is a [link.Dial]. A server named in the code
// takes the place of c.Server.
func (c Config) Dial(ctx context.Context, call link.Call) (link.Link, error) {
	code := invite.New("")
	if call.Code != "" {
		var err error
		if code, err = invite.Parse(call.Code); err != nil {
			return nil, err
		}
	}
	c.Server = cmp.Or(code.Server(), strings.TrimSpace(c.Server))
	w, err := c.world()
	if err != nil {
		return nil, err
	}
	return w.dial(ctx, code.At(c.Server), call)
}

func (w world) dial(ctx context.Context, code invite.Code, call link.Call) (link.Link, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if call.Code == "" {
		return start(w, code, call.Key, nil), nil
	}
	j := &join{began: time.Now(), progress: call.Progress, outcome: make(chan error, 1)}
	j.report()
	n := start(w, code, call.Key, j)
	var err error
	select {
	case err = <-j.outcome:
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(joinWait):
		n.do(func() { err = j.failure(n.hub) })
	}
	if err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}
