package source

import (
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

	// A later capture replaces an earlier one, but two files on disk are a conflict.
	earlier := files[i]
	if earlier.Path != "" && robots.Path != "" && earlier.Path != robots.Path {
		files[i] = audit.Failed(at.String(), fmt.Errorf("both %s and %s stand for %s: remove one", earlier.Path, robots.Path, at))
		files[i].Site, files[i].Path = at, earlier.Path
	} else if _, err := robots.File(); !errors.Is(err, audit.ErrNoFile) {
		files[i] = robots
	}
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
