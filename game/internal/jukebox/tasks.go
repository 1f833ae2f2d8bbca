package jukebox

import "sync"

// tasks does slow work in order, off the room's goroutine. The work never touches
// the state of the part that owns it. It posts functions that do, which that part
// runs at its next step.
//
// It has a goroutine only while it has work.
type tasks struct {
	running sync.WaitGroup

	mu      sync.Mutex
	waiting []func() // the first is being done
	posted  []func()
}

// run adds work to the end of the line.
func (t *tasks) run(work func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waiting = append(t.waiting, work); len(t.waiting) > 1 {
		return
	}
	t.running.Go(func() {
		for ; work != nil; work = t.next() {
			work()
		}
	})
}

// next drops the work that is done, and returns what follows it, or nil.
func (t *tasks) next() func() {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.waiting[:1])
	if t.waiting = t.waiting[1:]; len(t.waiting) == 0 {
		return nil
	}
	return t.waiting[0]
}

// post is for work to call. The next finish runs then.
func (t *tasks) post(then func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.posted = append(t.posted, then)
}

// finish runs what has been posted since it was last called, in order.
func (t *tasks) finish() {
	t.mu.Lock()
	posted := t.posted
	t.posted = nil
	t.mu.Unlock()
	for _, then := range posted {
		then()
	}
}

// backlog returns how much work is not yet done.
func (t *tasks) backlog() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.waiting)
}

// wait returns once all the work is done.
func (t *tasks) wait() { t.running.Wait() }
