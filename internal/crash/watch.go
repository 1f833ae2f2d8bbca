// Package crash makes sure that a player learns why the game is gone.
//
// A process that is crashing can do nothing reliably, so the game starts a second
// copy of itself as a witness, and has the runtime write any crash to it through
// a pipe. The witness saves a report and tells the player where it is. When the
// pipe closes with nothing in it, the witness just exits.
package crash

import (
	"io"
	"os"
	"os/exec"
	"runtime/debug"

	"golang.org/x/term"

	"shoal/internal/lang"
)

// failureMark begins an error that the game returned. No crash begins with it.
const failureMark = "failure: "

// Watch calls play and returns its error. Meanwhile this program runs again with
// those arguments, which must lead it to Witness. If nobody would see standard
// error they end in --alert, and the witness hears of play's error too.
func Watch(args []string, play func() error) error {
	unseen := doubleClicked()
	witness, pipe, err := startWitness(args, unseen)
	if err != nil {
		return play() // A game with no witness is better than none.
	}
	_ = debug.SetCrashOutput(pipe, debug.CrashOptions{})

	// Nothing below is deferred: a panic would run it before being written.
	err = play()
	if err != nil && unseen {
		_, _ = io.WriteString(pipe, failureMark+lang.Explain(err))
	}
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	_ = pipe.Close()
	_ = witness.Wait()
	return err
}

// doubleClicked tells a launcher from a terminal, and from a script, which passes
// arguments and wants no dialog. Windows gives no stream at all.
func doubleClicked() bool {
	_, err := os.Stderr.Stat()
	return err != nil || len(os.Args) == 1 && !term.IsTerminal(int(os.Stderr.Fd()))
}

func startWitness(args []string, alert bool) (*exec.Cmd, *os.File, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer reader.Close()
	witness := exec.Command(self, args...)
	witness.Stdin = reader
	if alert {
		witness.Args = append(witness.Args, "--alert")
	} else {
		witness.Stderr = os.Stderr
	}
	if err := witness.Start(); err != nil {
		_ = writer.Close()
		return nil, nil, err
	}
	return witness, writer, nil
}
