package lang

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// causes are the errors of the system that a player is likely to meet.
var causes = []struct {
	text Message
	errs []error
}{
	{M("permission denied"), []error{fs.ErrPermission, syscall.EROFS}},
	{M("no such file or folder"), []error{fs.ErrNotExist, syscall.ENOTDIR}},
	{M("the disk is full"), []error{syscall.ENOSPC, syscall.EDQUOT}},
	{M("it ends too soon"), []error{io.EOF, io.ErrUnexpectedEOF}},
	{M("no answer came in time"), []error{context.DeadlineExceeded, os.ErrDeadlineExceeded, syscall.ETIMEDOUT}},
	{M("no network leads there"), []error{syscall.ENETUNREACH, syscall.EHOSTUNREACH}},
	{M("another program has that port"), []error{syscall.EADDRINUSE}},
}

// explainForeign translates a common cause. It quotes any other, whose exact words are what a search will find.
func explainForeign(err error) string {
	for _, cause := range causes {
		for _, known := range cause.errs {
			if !errors.Is(err, known) {
				continue
			}
			if file, ok := errors.AsType[*fs.PathError](err); ok {
				return file.Path + ": " + cause.text.Local()
			}
			return cause.text.Local()
		}
	}
	return M("the system reports “%s”", err.Error()).Local()
}
