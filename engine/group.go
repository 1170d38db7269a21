package engine

import "iter"

// A span is one group, as indexes into the file's entries.
type span struct {
	first int32 // the group's first User-agent line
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
	if f.IsOtherText() {
		s.override = ReasonNotRobotsTxt
	}
	return s, spans
}

// appendGroups appends every group that has a User-agent line for name.
func (f *File) appendGroups(spans []span, name string, r Reading) []span {
	end, rejects := int32(0), r.rejects()
	for n, i := range f.agentLines {
		e := &f.entries[i]
		if value := f.value(e); value != "" && name != "" && (value[0]^name[0])&^0x20 != 0 {
			continue // most lines name another crawler, and begin with another letter
		}
		if i >= end && e.leniency&rejects == 0 && r.Names(f.value(e), name) {
			group := f.groupAt(n, r)
			spans = append(spans, group)
			end = group.end
		}
	}
	return spans
}

// groupAt returns the group that holds agentLines[n]. It is the one place that
// decides where groups begin and end.
func (f *File) groupAt(n int, r Reading) span {
	rejects, named := r.rejects(), f.agentLines[n]
	anyLineEndsRun := readings[r].anyLineEndsRun
	endsRun := func(e *entry) bool {
		if anyLineEndsRun {
			return !e.is(UserAgent, rejects) && !e.isOtherCopy(rejects)
		}
		return e.isRule(rejects)
	}

	g := span{first: named, named: named, end: int32(len(f.entries))}
	for i := named - 1; i >= 0 && !endsRun(&f.entries[i]); i-- {
		if f.entries[i].is(UserAgent, rejects) {
			g.first = i
		}
	}
	runEnd := named
	for runEnd < g.end && !endsRun(&f.entries[runEnd]) {
		runEnd++
	}
	for _, i := range f.agentLines[n:] {
		if i > runEnd && f.entries[i].leniency&rejects == 0 {
			g.end = i
			break
		}
	}
	g.rules = runEnd
	for g.rules < g.end && !f.entries[g.rules].isRule(rejects) {
		g.rules++
	}
	return g
}

// allGroups yields every group of a reading, in order.
func (f *File) allGroups(r Reading) iter.Seq[span] {
	return func(yield func(span) bool) {
		end := int32(0)
		for n, i := range f.agentLines {
			if i < end || !f.entries[i].is(UserAgent, r.rejects()) {
				continue
			}
			group := f.groupAt(n, r)
			if !yield(group) {
				return
			}
			end = group.end
		}
	}
}

// A LineRange is the lines from First to Last, both included.
type LineRange struct{ First, Last int }

// linesOf leaves out the lines after a group that do not belong to it: sitemaps, licences and unknown lines.
func (f *File) linesOf(g span, r Reading) LineRange {
	last := g.end - 1
	for !f.entries[last].kindIn(r).belongsToGroup() {
		last--
	}
	return LineRange{int(f.entries[g.first].number), int(f.entries[last].number)}
}

// Groups returns where the groups of one reading stand, each from its first
// User-agent line to the last line that belongs to it.
func (f *File) Groups(r Reading) []LineRange {
	var ranges []LineRange
	for g := range f.allGroups(r) {
		ranges = append(ranges, f.linesOf(g, r))
	}
	return ranges
}

// GroupLines returns those of [File.Groups] that apply to the crawler.
func (m *Matcher) GroupLines() []LineRange {
	var ranges []LineRange
	for _, g := range m.spans {
		ranges = append(ranges, m.file.linesOf(g, m.syntax.reading))
	}
	return ranges
}
