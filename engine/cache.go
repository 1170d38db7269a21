package engine

import (
	"slices"
	"strings"
)

// A matcherCache holds what a file has compiled, for crawlers to share.
// Most files are asked about a few crawlers, and a list is quickest for those.
// The maps keep it linear to ask a file of thousands of groups about each.
type matcherCache struct {
	few      []*Matcher
	firstFew [2]*Matcher
	// many files each matcher under its first User-agent line, and also under
	// its first rule if it compiled the rules. Those are different entries.
	many map[int32][]*Matcher

	asked   int
	indexes [2]nameIndex // by Reading
}

const (
	fewMatchers   = 16
	fewAgentLines = 32
	fewQuestions  = 16
)

func cacheKeys(spans []span) (named, rules int32) {
	if len(spans) == 0 {
		return -1, -2
	}
	return spans[0].named, spans[0].rules
}

// find returns the matcher for a selection, or else one that has its rules.
func (c *matcherCache) find(s *selection, spans []span) (same, sameRules *Matcher) {
	named, rules := cacheKeys(spans)
	for _, list := range [...][]*Matcher{c.few, c.many[named], c.many[rules]} {
		for _, m := range list {
			if m.dialect != s.dialect || m.override != s.override || !m.readsAlike(&s.syntax, spans) {
				continue
			}
			if m.group == s.group && slices.Equal(m.spans, spans) {
				return m, nil
			}
			sameRules = m.origin
		}
	}
	return nil, sameRules
}

func (c *matcherCache) add(m *Matcher) {
	if c.few == nil {
		c.few = c.firstFew[:0]
	}
	if len(c.few) < fewMatchers {
		c.few = append(c.few, m)
		return
	}
	if c.many == nil {
		c.many = map[int32][]*Matcher{}
	}
	named, rules := cacheKeys(m.spans)
	if c.many[named] = append(c.many[named], m); m.origin == m {
		c.many[rules] = append(c.many[rules], m)
	}
}

// readsAlike reports whether compiling spans under s would give m's rules.
func (m *Matcher) readsAlike(s *syntax, spans []span) bool {
	if !slices.EqualFunc(m.spans, spans, func(a, b span) bool { return a.rules == b.rules && a.end == b.end }) {
		return false
	}
	return (m.syntax.reading == s.reading || !m.file.readingsDiffer || len(spans) == 0) &&
		(m.syntax.indexPage == s.indexPage || !m.allowsIndexPage)
}

// A nameIndex gives the group from each User-agent line on, by the line's
// token in lower case. It only filters: [Reading.Names] decides.
type nameIndex map[string][]span

// index returns nil for as long as scanning the User-agent lines is cheaper.
func (c *matcherCache) index(f *File, r Reading) nameIndex {
	if c.asked++; c.indexes[r] != nil || c.asked <= fewQuestions || len(f.agentLines) <= fewAgentLines {
		return c.indexes[r]
	}
	index := make(nameIndex, len(f.agentLines))
	var group span
	for n, i := range f.agentLines {
		if e := &f.entries[i]; e.kinds[r] == UserAgent {
			if i >= group.end {
				group = f.groupFrom(n, r)
			}
			token := strings.ToLower(r.Token(f.value(e)))
			index[token] = append(index[token], span{i, group.rules, group.end})
		}
	}
	c.indexes[r] = index
	return index
}

func (index nameIndex) appendGroups(spans []span, f *File, name string, r Reading) []span {
	end := int32(0)
	for _, group := range index[strings.ToLower(r.Token(name))] {
		if group.named >= end && r.Names(f.value(&f.entries[group.named]), name) {
			spans, end = append(spans, group), group.end
		}
	}
	return spans
}
