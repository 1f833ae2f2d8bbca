package server

import (
	"slices"
	"sync"

	"shoal/net/internal/signal"
)

// rooms holds the connections of each room.
type rooms struct {
	size int // the most connections in one room

	mu      sync.Mutex
	members map[roomID][]*sendQueue
}

func newRooms(size int) *rooms { return &rooms{size: size, members: map[roomID][]*sendQueue{}} }

// join reports false if the room is full.
func (r *rooms) join(room roomID, member *sendQueue) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.members[room]) >= r.size {
		return false
	}
	r.members[room] = append(r.members[room], member)
	return true
}

func (r *rooms) leave(room roomID, member *sendQueue) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.members[room] = slices.DeleteFunc(r.members[room], func(other *sendQueue) bool { return other == member })
	if len(r.members[room]) == 0 {
		delete(r.members, room)
	}
}

// publish queues an envelope for everyone in a room but its sender.
func (r *rooms) publish(room roomID, from *sendQueue, envelope []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, member := range r.members[room] {
		if member != from {
			member.push(envelope)
		}
	}
}

// forward queues a datagram for the member with that address. Of a client's old
// connection and its new one, the new one has it.
func (r *rooms) forward(room roomID, to signal.Address, datagram []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, member := range slices.Backward(r.members[room]) {
		if member.address == to {
			member.pushIfIdle(datagram)
			return
		}
	}
}
