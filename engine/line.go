package engine

import (
	"iter"
	"strings"
)

// A Kind is what a line of robots.txt says.
type Kind uint8

// The kinds of line. Unknown is any other key, or a line that is no directive.
const (
	Unknown Kind = iota
	UserAgent
	Allow
	Disallow
	Sitemap
	CrawlDelay
	ContentSignal
)

// String returns the directive's key in its usual spelling, or "" for [Unknown].
func (k Kind) String() string {
	return [...]string{"", "User-agent", "Allow", "Disallow", "Sitemap", "Crawl-delay", "Content-Signal"}[k]
}

// IsRule reports whether k is [Allow] or [Disallow].
func (k Kind) IsRule() bool { return k == Allow || k == Disallow }

// A Leniency is a set of reasons why the [Lenient] reading of a line differs
// from the [Strict] one.
type Leniency uint8

const (
	// Misspelt marks a key that is a known typo, or only begins with a real key.
	Misspelt Leniency = 1 << iota
	// NoColon marks a line of two words without a colon.
	NoColon
	// Cut marks a line that was shortened: at a NUL, past 16,663 bytes, or by
	// the start of a byte order mark.
	Cut
)

// A Line is a line that holds more than white space and a comment.
type Line struct {
	Number   int    // counted from 1
	Kind     Kind   // in the reading that was asked for
	Text     string // as written, without comment and surrounding white space
	Key      string // as written; all of Text where the line has no separator
	Value    string
	Leniency Leniency // always 0 in the Strict reading
}

// entry is a Line as it is stored: offsets into the body, so that a file costs
// few allocations and gives the garbage collector nothing to scan.
type entry struct {
	start, value, end uint32
	number            uint32
	kinds             [2]Kind // by Reading
	leniency          Leniency
}

// absent stands in entry.kinds where a reading sees another entry for the line.
const absent Kind = 0xff

func (f *File) text(e *entry) string  { return f.body[e.start:e.end] }
func (f *File) value(e *entry) string { return f.body[e.value:e.end] }

// Lines yields the file's lines in order, as one reading sees them.
func (f *File) Lines(r Reading) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for i := range f.entries {
			e := &f.entries[i]
			if e.kinds[r] == absent {
				continue
			}
			line := Line{Number: int(e.number), Kind: e.kinds[r], Text: f.text(e)}
			if line.Kind == Unknown {
				key, value, _ := strings.Cut(line.Text, ":")
				line.Key, line.Value = trimRight(key), trimLeft(value)
			} else {
				line.Key, line.Value = trimRight(strings.TrimSuffix(trimRight(f.body[e.start:e.value]), ":")), f.value(e)
			}
			if r == Lenient {
				line.Leniency = e.leniency
			}
			if !yield(line) {
				return
			}
		}
	}
}
