package index

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

// A bodyStore numbers the distinct bodies of a catalog, and keeps them in a spool. A file on disk
// stays there unless it is needed again and again. Once sealed, it is safe for concurrent use.
type bodyStore struct {
	readPath func(path string) (string, error)
	bodies   []storedBody // by number
	numbers  map[robots.BodyID]int
	spool    spool

	mu sync.Mutex // for every change after the seal
	// These count the files that were read from disk, and those that were read again.
	reads, rereads int
	keepsEveryBody bool
}

// A storedBody can be looked at without a lock, because each field is set before the state says so.
type storedBody struct {
	state uint32 // atomic, once the store is sealed
	id    robots.BodyID
	extent
}

// The states of a stored body.
const (
	unread     = iota
	identified // it has its ID, and is still only on disk
	spooled    // it has its extent too
)

func newBodyStore(readPath func(path string) (string, error)) *bodyStore {
	return &bodyStore{readPath: readPath, bodies: make([]storedBody, noBody+1), numbers: map[robots.BodyID]int{}}
}

func (s *bodyStore) numberOfPath(path string) int {
	id := robots.BodyID(robots.HashOf(path))
	id[0], id[1] = id[1], id[0] // which sets it apart from a body that reads like the path
	if s.numbers[id] == noBody {
		s.numbers[id], s.bodies = len(s.bodies), append(s.bodies, storedBody{})
	}
	return s.numbers[id]
}

func (s *bodyStore) numberOfBody(text string) (int, error) {
	id := robots.BodyID(robots.HashOf(text))
	if s.numbers[id] != noBody {
		return s.numbers[id], nil
	}
	at, err := appendTo(&s.spool, text)
	s.numbers[id], s.bodies = len(s.bodies), append(s.bodies, storedBody{spooled, id, at})
	return s.numbers[id], err
}

// attach gives a file the body with this number.
func (s *bodyStore) attach(file *robots.File, number int) {
	body := &s.bodies[number]
	state := atomic.LoadUint32(&body.state)
	if state != unread {
		file.Body = body.id
	}
	if state != spooled {
		file.IsOnDisk = true
		file.Read = func() (string, error) { return s.readFromDisk(body, file.Path) }
		return
	}
	file.Read = func() (string, error) {
		text, err := s.spool.read(body.extent)
		return asString(text), robots.Fatal(err)
	}
}

// readFromDisk keeps any body that is read again, since opening a file costs more than
// parsing it. Once reading again is common, as in a list in random order, it keeps every body.
func (s *bodyStore) readFromDisk(body *storedBody, path string) (string, error) {
	text, err := s.readPath(path)
	if err != nil {
		return "", err
	}
	id := robots.BodyID(robots.HashOf(text))

	s.mu.Lock()
	defer s.mu.Unlock()
	isFirst := body.state == unread
	s.reads++
	if isFirst {
		body.id = id
		atomic.StoreUint32(&body.state, identified)
	} else {
		s.rereads++
	}
	if id != body.id {
		return "", fmt.Errorf("the robots file %s changed while it was in use: run the command again", path)
	}
	const oneIn = 50
	s.keepsEveryBody = s.keepsEveryBody || s.rereads > s.reads/oneIn+oneIn
	if body.state != spooled && (!isFirst || s.keepsEveryBody) {
		if at, err := appendTo(&s.spool, text); err == nil { // else it is read from its own file again
			body.extent = at
			atomic.StoreUint32(&body.state, spooled)
		}
	}
	return text, nil
}
