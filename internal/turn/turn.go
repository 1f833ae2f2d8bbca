// Package turn keeps a core free for frames and for the sound card. Synthesising
// and decoding each fill a core for seconds, and when they fill them all, whatever
// else wakes up waits 20 ms or more. So they take turns on the other cores.
package turn

import "runtime"

// taken serves its waiters in order, as every channel does.
var taken = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))

// Take waits for a turn.
func Take() { taken <- struct{}{} }

// End ends a turn. Work must do so before it waits for anything.
func End() { <-taken }

// Pass lets in whoever is waiting, and waits for the next turn.
func Pass() {
	End()
	Yield()
	Take()
}
