package signal

import (
	"context"
	"io"

	"shoal/internal/lang"
)

// ErrUnreachable is in the Err of a path whose service could not be reached at
// all, as opposed to one that answered and then failed.
var ErrUnreachable = lang.Errorf("cannot be reached")

// maxSocketMessage holds an envelope in any service's wrapping.
const maxSocketMessage = 32 << 10

// errClosedPort goes with ErrUnreachable when the machine was reached, but not the service.
var errClosedPort = lang.Errorf("nothing is listening at that port")

// A stream is a connection that carries bytes.
type stream interface {
	io.ReadWriter
	// close ends any Read or Write, and does not wait for the other end to agree.
	close()
}

// A socketStream reads a WebSocket's messages as one run of bytes.
type socketStream struct {
	*socket
	unread []byte
}

func (s *socketStream) Read(b []byte) (n int, err error) {
	for len(s.unread) == 0 {
		if s.unread, _, err = s.read(context.Background()); err != nil {
			return 0, err
		}
	}
	n = copy(b, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *socketStream) Write(b []byte) (int, error) {
	if err := s.writeBinary(context.Background(), b); err != nil {
		return 0, err
	}
	return len(b), nil
}
