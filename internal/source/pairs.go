package source

import (
	"iter"

	"github.com/robotsaudit/robotsaudit/internal/audit"
	"github.com/robotsaudit/robotsaudit/internal/site"
)

// Pairs yields each site of either index with its file in both. A host that
// is not zero keeps it to that one.
func Pairs(before, after *Index, host site.Site) iter.Seq2[audit.Pair, error] {
	return func(yield func(audit.Pair, error) bool) {
		seen := map[[2]*audit.Robots]bool{}
		for _, index := range []*Index{after, before} {
			for _, at := range index.Sites {
				files := [2]*audit.Robots{before.Lookup(at), after.Lookup(at)}
				if seen[files] || host.Host != "" && !host.Covers(at) {
					continue
				}
				seen[files] = true
				if !yield(pairOf(at, files), nil) {
					return
				}
			}
		}
	}
}

func pairOf(at site.Site, files [2]*audit.Robots) audit.Pair {
	for i := range files {
		if files[i] == nil {
			files[i] = audit.Failed("", audit.ErrNoFile)
		}
	}
	if at.Scheme == "" {
		at.Scheme = "https"
	}
	return audit.Pair{Before: files[0], After: files[1], Origin: at.String()}
}
