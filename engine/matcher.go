package engine

import (
	"strings"
	"sync/atomic"
)

// A Matcher holds one file's rules for one crawler, compiled for many URLs.
type Matcher struct {
	selection
	spans   []span
	values  *groupValues // nil when the groups have none
	origin  *Matcher     // the matcher that compiled the rules
	oneSpan [1]span      // saves most matchers an allocation

	// Until the rules are compiled, scans counts the URLs that were matched without them.
	rules atomic.Pointer[ruleSet]
	scans atomic.Int32

	// These say that the index-page switch, or the one for an empty Disallow, would change the rules.
	allowsIndexPage, hasEmptyDisallow bool
	// These keep the answer of hasOnlyPrefixes.
	onlyPrefixes, onlyPrefixesKnown bool
}

// Matcher compiles the groups that apply to a crawler, and no others. Crawlers
// that end on the same name and read its groups alike get the same *Matcher,
// so a caller with many crawlers can match once for all of them.
func (f *File) Matcher(a Agent) *Matcher {
	m := f.LazyMatcher(a)
	m.compile()
	return m
}

// LazyMatcher is [File.Matcher] for a caller that may have only a URL or two. It
// compiles nothing until it has been asked about a few, so one later Match allocates.
func (f *File) LazyMatcher(a Agent) *Matcher {
	if a.names == nil {
		return noCrawlerMatcher(f)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	var scratch [8]span
	s, spans := f.selectFor(&a, f.cache.index(f, a.syntax.reading), scratch[:0])
	m, sameRules := f.cache.find(&s, spans)
	if m != nil {
		return m
	}

	m = &Matcher{selection: s, origin: sameRules}
	m.spans = append(m.oneSpan[:0], spans...)
	if sameRules != nil {
		m.allowsIndexPage, m.hasEmptyDisallow = sameRules.allowsIndexPage, sameRules.hasEmptyDisallow
	} else {
		m.origin = m
		m.noteSpecialRules()
	}
	if f.hasGroupValues {
		m.values = m.compileValues()
	}
	f.cache.add(m)
	return m
}

// noCrawlerMatcher is the matcher of the zero Agent, which gives the zero Verdict.
func noCrawlerMatcher(f *File) *Matcher {
	m := &Matcher{selection: selection{file: f, override: noCrawler}}
	m.origin = m
	m.rules.Store(&ruleSet{})
	return m
}

// Shared returns one matcher for all of a file's matchers that have the same
// rules, such as those for two names of one group. Their verdicts differ in
// [Verdict.Group] at most.
func (m *Matcher) Shared() *Matcher { return m.origin }

func (m *Matcher) noteSpecialRules() {
	f, rejects := m.file, m.syntax.reading.rejects()
	for _, g := range m.spans {
		for i := g.rules; i < g.end; i++ {
			switch e := &f.entries[i]; {
			case e.value == e.end:
				m.hasEmptyDisallow = m.hasEmptyDisallow || e.is(Disallow, rejects)
			case e.is(Allow, rejects) && !m.allowsIndexPage && mayNameIndexPage(f.value(e)):
				var p pattern
				_, m.allowsIndexPage = indexPageFolder(m.syntax.compile(&p, f.value(e), true, i))
			}
		}
	}
}

// mayNameIndexPage is a quick filter. An escape could spell the name too.
func mayNameIndexPage(value string) bool {
	name := value[strings.LastIndexByte(value, '/')+1:]
	return len(name) >= len(indexPageName) && (name[0] == indexPageName[0] || name[0] == '%')
}

// compile returns the rules, which it compiles if that is still to do.
func (m *Matcher) compile() *ruleSet {
	if rules := m.rules.Load(); rules != nil {
		return rules
	}
	m.file.mu.Lock()
	defer m.file.mu.Unlock()
	rules := m.origin.rules.Load()
	if rules == nil {
		rules = m.origin.compileRules()
		m.origin.rules.Store(rules)
	}
	m.rules.Store(rules)
	return rules
}

func (m *Matcher) compileRules() *ruleSet {
	count := int32(0)
	for _, g := range m.spans {
		count += g.end - g.rules
	}
	patterns := make([]pattern, 0, count)
	f, rejects := m.file, m.syntax.reading.rejects()
	for _, g := range m.spans {
		for i := g.rules; i < g.end; i++ {
			if e := &f.entries[i]; e.isRule(rejects) {
				patterns = m.syntax.appendPatterns(patterns, f.value(e), e.kind == Allow, i)
			}
		}
	}
	return newRuleSet(patterns)
}

// Match returns the verdict on u. It does not allocate, provided that u and the
// agent come from the same dialect.
func (m *Matcher) Match(u URL) (v Verdict) {
	reason, valid := m.settle(&u)
	if !valid || m.file == nil {
		return v
	}
	s := search{path: u.path}
	switch rules := m.rules.Load(); {
	case reason != 0:
	case rules != nil:
		rules.search(&s)
	default:
		m.searchLazily(&s)
	}
	m.fill(&v, reason, s.best)
	return v
}

// scansBeforeCompiling cost about as much together as compiling does.
const scansBeforeCompiling = 12

func (m *Matcher) searchLazily(s *search) {
	if m.origin.scans.Add(1) <= scansBeforeCompiling {
		m.scan(m.spans, s)
	} else {
		m.compile().search(s)
	}
}

// MatchWithCost is [Matcher.Match] for a caller that bounds its work. The cost is
// the same on any machine, and one unit takes about ten nanoseconds at most.
func (m *Matcher) MatchWithCost(u URL) (v Verdict, cost int) {
	reason, valid := m.settle(&u)
	if !valid || m.file == nil {
		return v, 0
	}
	s, rules := search{path: u.path}, m.compile()
	if reason == 0 {
		rules.search(&s)
	}
	m.fill(&v, reason, s.best)
	return v, rules.cost(&s)
}

// Group returns the name whose groups apply: the crawler's own, a fallback,
// [Wildcard], or "" when none does.
func (m *Matcher) Group() string { return m.group }

// File returns the file that the matcher was compiled from.
func (m *Matcher) File() *File { return m.file }

// Dialect returns the dialect of the crawler that it was compiled for.
func (m *Matcher) Dialect() Dialect { return m.dialect }
