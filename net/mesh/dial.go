package mesh

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"shoal/internal/lang"
	"shoal/net/invite"
	"shoal/net/link"
)

// Dial opens or joins a room. It is a [link.Dial]. A server named in the code
// takes the place of c.Server, and either that of the call's.
func (c Config) Dial(ctx context.Context, call link.Call) (link.Link, error) {
	code := invite.New("")
	if call.Code != "" {
		var err error
		if code, err = invite.Parse(call.Code); err != nil {
			return nil, err
		}
	}
	chosen := chosenServer(call.Server)
	if err := chosen.Validate(); err != nil {
		return nil, lang.Errorf("in Settings, %w", err)
	}
	c.Server, c.ICE = cmp.Or(code.Server(), strings.TrimSpace(c.Server), chosen.Server), slices.Concat(c.ICE, chosen.ICE)
	env, err := c.environment()
	if err != nil {
		return nil, err
	}
	return env.dial(ctx, code.At(c.Server), call)
}

// chosenServer reads the one address that a player's settings hold.
func chosenServer(address string) Config {
	address = strings.TrimSpace(address)
	if scheme, _, _ := strings.Cut(strings.ToLower(address), ":"); slices.Contains([]string{"turn", "turns", "stun", "stuns"}, scheme) {
		return Config{ICE: []string{address}}
	}
	return Config{Server: address}
}

func (env environment) dial(ctx context.Context, code invite.Code, call link.Call) (link.Link, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	j := newJoin(call)
	if j.member {
		return start(env, code, call.Key, j), nil
	}
	n := start(env, code, call.Key, j)
	var err error
	select {
	case err = <-j.outcome:
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(joinWait):
		n.do(func() { err = j.failure() })
		if paths := n.paths(); err == nil && paths == nil { // This machine is so busy that it is still stretching the code.
			err = link.ErrNoRoom
		} else if err == nil {
			err = unanswered(paths)
		}
	}
	if err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}
