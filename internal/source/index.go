package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/audit"
	"github.com/robotsaudit/robotsaudit/internal/site"
)

// An Index finds a site's file. It is safe for concurrent lookups.
type Index struct {
	// Sites lists the sites in the order in which the source has them.
	Sites []site.Site
	// Unplaced says why each file that stands for no site was left out.
	Unplaced []error

	byHost map[string][]*audit.Robots
}

// NewIndex lists a source's files. Those on disk are not read until they are needed.
func NewIndex(s *Source) (*Index, error) {
	x := &Index{byHost: map[string][]*audit.Robots{}}
	for robots, err := range s.Files {
		if err != nil {
			return nil, err
		}
		if robots.Site.Host != "" {
			x.add(robots)
			continue
		}
		_, err := robots.File()
		if err == nil || errors.Is(err, audit.ErrNoFile) {
			err = fmt.Errorf("%s stands for no site: name a file after its host, or fill the site column of a manifest", robots.Name)
		}
		x.Unplaced = append(x.Unplaced, err)
	}
	if len(x.Sites) == 0 && len(x.Unplaced) > 0 {
		return nil, x.Unplaced[0]
	}
	return x, nil
}

func (x *Index) add(robots *audit.Robots) {
	at := robots.Site
	files := x.byHost[at.Host]
	i := slices.IndexFunc(files, func(r *audit.Robots) bool { return r.Site == at })
	if i < 0 {
		x.Sites, x.byHost[at.Host] = append(x.Sites, at), append(files, robots)
		return
	}

	earlier := files[i]
	_, err := robots.File()
	switch {
	case robots.IsCapture && earlier.IsCapture:
		if !errors.Is(err, audit.ErrNoFile) {
			files[i] = robots
		}
	case !sayTheSame(earlier, robots):
		files[i] = audit.Failed(at.String(), fmt.Errorf("%s has two different robots.txt (%s and %s): remove one",
			at, cmp.Or(earlier.Path, earlier.Name), cmp.Or(robots.Path, robots.Name)))
		files[i].Site = at
	}
}

func sayTheSame(a, b *audit.Robots) bool {
	one, err1 := a.File()
	other, err2 := b.File()
	return err1 == nil && err2 == nil && one.Body() == other.Body() && one.Fetch() == other.Fetch()
}

// Lookup returns the file that governs a site, or nil. A site without a scheme
// is on https, or on http where only that answered.
func (x *Index) Lookup(at site.Site) *audit.Robots {
	files := x.byHost[at.Host]
	robots := governing(files, at)
	if at.Scheme == "" && (robots == nil || len(files) > 1 && isUnreachable(robots)) {
		if plain := governing(files, at.WithScheme("http")); plain != nil {
			return plain
		}
	}
	return robots
}

// governing prefers a file that names its scheme to one that stands for both.
func governing(files []*audit.Robots, at site.Site) *audit.Robots {
	var found *audit.Robots
	for _, robots := range files {
		if robots.Site.Covers(at) && (found == nil || robots.Site.Scheme != "") {
			found = robots
		}
	}
	return found
}

func isUnreachable(robots *audit.Robots) bool {
	file, err := robots.File()
	return err == nil && file.Fetch().Status == engine.Unreachable
}
