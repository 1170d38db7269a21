package engine

import (
	"strings"
	"sync"
)

// A File is a parsed robots.txt, with the outcome of fetching it.
// What it says never changes.
type File struct {
	body    string
	fetch   Fetch
	entries []entry

	agentLines    []int32  // indexes into entries
	fewAgentLines [6]int32 // saves most files an allocation

	truncated      bool
	readingsDiffer bool
	hasGroupValues bool // any Crawl-delay or Content-Signal line

	mu    sync.Mutex
	cache matcherCache
}

// Body returns the bytes that count: at most [MaxSize] of them.
func (f *File) Body() string { return f.body }

// Truncated reports whether the body went on past [MaxSize].
func (f *File) Truncated() bool { return f.truncated }

// IsHTML reports whether the body is an HTML document, as error pages served
// with status 200 are.
func (f *File) IsHTML() bool {
	start := trimLeft(strings.TrimPrefix(f.body, byteOrderMark))
	return hasPrefixFold(start, "<!doctype html") || hasPrefixFold(start, "<html")
}

// RuleCount returns the number of Allow and Disallow lines inside groups.
func (f *File) RuleCount(r Reading) int {
	count, inGroup := 0, false
	for i := range f.entries {
		kind := f.entries[i].kinds[r]
		inGroup = inGroup || kind == UserAgent
		if inGroup && kind.IsRule() {
			count++
		}
	}
	return count
}

// Sitemaps returns the values of the Sitemap lines that have one, in order.
func (f *File) Sitemaps(r Reading) []string {
	var sitemaps []string
	for i := range f.entries {
		if e := &f.entries[i]; e.kinds[r] == Sitemap && e.value < e.end {
			sitemaps = append(sitemaps, f.value(e))
		}
	}
	return sitemaps
}
