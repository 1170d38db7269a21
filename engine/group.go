package engine

import "slices"

// A span is one group, as indexes into the file's entries.
type span struct {
	named int32 // the first User-agent line that names the crawler
	rules int32 // the first rule, or end if there is none
	end   int32
}

// selectFor finds what applies to a crawler, and appends its groups to spans.
// The index is nil, or the one for the crawler's reading.
func (f *File) selectFor(a *Agent, index nameIndex, spans []span) (selection, []span) {
	s := selection{file: f, dialect: a.dialect, syntax: a.syntax, override: f.override(a.statusPolicy)}
	if s.override != 0 {
		return s, spans
	}
	for _, name := range a.names {
		if index != nil {
			spans = index.appendGroups(spans, f, name, a.syntax.reading)
		} else {
			spans = f.appendGroups(spans, name, a.syntax.reading)
		}
		if len(spans) > 0 {
			s.group = name
			return s, spans
		}
	}
	s.override = ReasonNoGroup
	return s, spans
}

// appendGroups appends every group that has a User-agent line for name.
func (f *File) appendGroups(spans []span, name string, r Reading) []span {
	end := int32(0)
	for n, i := range f.agentLines {
		e := &f.entries[i]
		if i >= end && e.kinds[r] == UserAgent && r.Names(f.value(e), name) {
			group := f.groupFrom(n, r)
			spans, end = append(spans, group), group.end
		}
	}
	return spans
}

// groupFrom returns the rest of the group that holds agentLines[n].
func (f *File) groupFrom(n int, r Reading) span {
	g := span{named: f.agentLines[n], end: int32(len(f.entries))}
	for g.rules = g.named; g.rules < g.end && !f.entries[g.rules].kinds[r].IsRule(); {
		g.rules++
	}
	for _, i := range f.agentLines[n:] {
		if i > g.rules && f.entries[i].kinds[r] == UserAgent {
			g.end = i
			break
		}
	}
	return g
}

// Token returns the start of a User-agent value that this reading takes as one
// word. Google's way, a digit ends it too.
func (r Reading) Token(value string) string {
	n := 0
	for n < len(value) && isNameByte(value[n]) && (r == Strict || !isDigit(value[n])) {
		n++
	}
	return value[:n]
}

// Names reports whether the value of a User-agent line names the crawler, or
// for [Wildcard], whether it is the wildcard.
func (r Reading) Names(value, crawler string) bool {
	if crawler == Wildcard {
		return isWildcard(value)
	}
	if !hasPrefixFold(value, crawler) || isWildcard(value) {
		return false
	}
	if r == Strict {
		return beginsWithName(value, crawler)
	}
	return len(r.Token(value)) == len(crawler)
}

func isWildcard(value string) bool {
	return value != "" && value[0] == '*' && (len(value) == 1 || isSpace(value[1]))
}

// A LineRange is the lines from First to Last, both included.
type LineRange struct{ First, Last int }

// GroupLines returns where the applied groups stand, each from its first
// User-agent line to the last line that belongs to it.
func (m *Matcher) GroupLines() []LineRange {
	entries, r := m.file.entries, m.syntax.reading
	var ranges []LineRange
	for _, g := range m.spans {
		first, last := g.named, g.end-1
		for i := first; i >= 0 && !entries[i].kinds[r].IsRule(); i-- {
			if entries[i].kinds[r] == UserAgent {
				first = i
			}
		}
		for slices.Contains([]Kind{Unknown, Sitemap, absent}, entries[last].kinds[r]) {
			last--
		}
		ranges = append(ranges, LineRange{int(entries[first].number), int(entries[last].number)})
	}
	return ranges
}
