package jukebox

import (
	"sync"
)

// A crew does the slow work, and leaves what comes of it for the room's goroutine.
type crew struct {
	running sync.WaitGroup
	mu      sync.Mutex
	results []func()
}

// A worker is a line of jobs that are done in order. It has a goroutine only
// while it has a job.
type worker struct {
	jobs []func() // guarded by the crew's mu; the first is being done
}

// give adds a job to a worker's line.
func (c *crew) give(w *worker, job func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if w.jobs = append(w.jobs, job); len(w.jobs) > 1 {
		return
	}
	c.running.Go(func() {
		for next := job; next != nil; next = c.after(w) {
			next()
		}
	})
}

// after retires a worker's first job, and returns the next or nil.
func (c *crew) after(w *worker) func() {
	c.mu.Lock()
	defer c.mu.Unlock()
	w.jobs[0], w.jobs = nil, w.jobs[1:]
	if len(w.jobs) == 0 {
		return nil
	}
	return w.jobs[0]
}

// report is how a job changes the jukebox: result is run by the next collect.
func (c *crew) report(result func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.results = append(c.results, result)
}

func (c *crew) collect() {
	c.mu.Lock()
	results := c.results
	c.results = nil
	c.mu.Unlock()
	for _, result := range results {
		result()
	}
}
