package index

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/internal/output/scratch"
)

// A spool holds bytes that are only ever added to: the latest in memory, and the others in a temporary file.
// It is safe for concurrent use.
type spool struct {
	written atomic.Int64 // how much the file holds; reading that needs no lock

	mu     sync.RWMutex
	file   *scratch.File // nil until it is needed
	latest []byte
}

// spoolMemory is enough for most sources never to need the file.
const spoolMemory = 8 << 20

// An extent is a place in a spool.
type extent struct {
	offset int64
	length int
}

func appendTo[Text string | []byte](s *spool, text Text) (extent, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.latest)+len(text) > spoolMemory {
		if err := s.writeOut(); err != nil {
			return extent{}, fmt.Errorf("cannot write a temporary file (TMPDIR says where): %w", err)
		}
	}
	if s.latest == nil {
		s.latest = make([]byte, 0, spoolMemory) // pages take memory only as they are filled
	}
	at := extent{s.written.Load() + int64(len(s.latest)), len(text)}
	s.latest = append(s.latest, text...)
	return at, nil
}

func (s *spool) writeOut() (err error) {
	if s.file == nil {
		s.file, err = scratch.Create()
		if err != nil {
			return err
		}
	}
	if _, err := s.file.WriteAt(s.latest, s.written.Load()); err != nil {
		return err
	}
	s.written.Add(int64(len(s.latest)))
	s.latest = s.latest[:0]
	return nil
}

// read returns a copy of what is at an extent.
func (s *spool) read(at extent) ([]byte, error) {
	content := make([]byte, at.length)
	if at.offset >= s.written.Load() && s.readLatest(content, at.offset) {
		return content, nil
	}
	_, err := s.file.ReadAt(content, at.offset)
	return content, err
}

// readLatest reports false if the bytes have just moved to the file.
func (s *spool) readLatest(content []byte, offset int64) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	start := offset - s.written.Load()
	if start >= 0 {
		copy(content, s.latest[start:])
	}
	return start >= 0
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
	}
}
