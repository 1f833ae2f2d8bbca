//go:build e2e && linux

package rig

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// Params are the arguments of a method of the Chrome DevTools Protocol.
type Params map[string]any

// devtoolsPipes carry that protocol. Unlike a socket, they reach into a machine's namespace.
type devtoolsPipes struct {
	in  *bufio.Reader
	out io.Writer
}

func (p devtoolsPipes) Send(message []byte) error {
	_, err := p.out.Write(append(message, 0))
	return err
}

func (p devtoolsPipes) Read() ([]byte, error) {
	message, err := p.in.ReadBytes(0)
	return bytes.TrimSuffix(message, []byte{0}), err
}

// call decodes the answer into result, unless that is nil. The empty session is the browser's own.
func (b *Browser) call(session, method string, params Params, result any) {
	t := b.machine.t
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	if params == nil {
		params = Params{}
	}
	answer, err := b.devtools.Call(ctx, session, method, params)
	if err != nil {
		t.Fatalf("%s: %v", method, err)
	}
	if result != nil {
		check(t, json.Unmarshal(answer, result))
	}
}

// logConsole writes what a tab's console says as lines of an event log.
func logConsole(log io.Writer, event json.RawMessage) {
	var said struct {
		Args             []struct{ Value, Description string }
		ExceptionDetails json.RawMessage
	}
	_ = json.Unmarshal(event, &said) // What is not a string is left empty.
	switch {
	case len(said.Args) == 1 && strings.HasPrefix(said.Args[0].Value, `{"time"`):
		fmt.Fprintln(log, said.Args[0].Value)
	case said.Args != nil || said.ExceptionDetails != nil:
		_ = json.NewEncoder(log).Encode(map[string]string{"msg": "console", "reason": fmt.Sprint(said.Args, string(said.ExceptionDetails))})
	}
}
