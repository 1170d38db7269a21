package audit

import (
	"errors"
	"sync"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/site"
)

// ErrNoFile is what loading gives when the source has nothing for a site.
// Its URLs are [Unknown]; any other failure makes them an [Error].
var ErrNoFile = errors.New("no-robots-file")

// Robots is one robots.txt, read when it is first needed. It takes part in one
// job at most.
type Robots struct {
	Name string    // what the output calls it
	Path string    // where a person finds its lines; "" if it is not a file
	Site site.Site // the site it came from, if that is known
	// OwnSiteOnly makes the URLs of other sites Unknown.
	OwnSiteOnly bool
	// IsCapture says that it is from an archive, where a later one supersedes it.
	IsCapture bool
	// Size is the bytes that it holds in memory before it is loaded.
	Size int
	// Load is called once.
	Load func() (*engine.File, error)

	loaded sync.Once
	file   *engine.File
	err    error

	seated sync.Once
	panel  *Panel // for the job's agents

	mu     sync.Mutex
	panels map[string]*Panel // for agents that cases bring
}

// File loads the file, once.
func (r *Robots) File() (*engine.File, error) {
	r.loaded.Do(func() {
		r.file, r.err = r.Load()
		r.Load = nil
	})
	return r.file, r.err
}

// Failed returns Robots whose loading fails with err.
func Failed(name string, err error) *Robots {
	return &Robots{Name: name, Load: func() (*engine.File, error) { return nil, err }}
}

// Given returns Robots for a body that is already in memory.
func Given(name, body string, fetch engine.Fetch) *Robots {
	return &Robots{Name: name, Size: len(body), Load: func() (*engine.File, error) {
		return engine.ParseFetched(body, fetch), nil
	}}
}
