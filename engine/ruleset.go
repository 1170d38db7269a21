package engine

// A ruleSet finds the patterns that match a path.
type ruleSet struct {
	patterns  []pattern
	prefixes  prefixIndex   // decides plain prefixes; unused for a few patterns
	wildcards wildcardIndex // narrows down the others; unused for a few of them
	unindexed []pattern
}

// Up to these counts, trying every pattern is quicker than building and asking an index.
const (
	fewPatterns  = 8
	fewWildcards = 4
)

// newRuleSet takes over patterns and reorders them.
func newRuleSet(patterns []pattern) *ruleSet {
	s := &ruleSet{patterns: patterns, unindexed: patterns}
	if len(patterns) <= fewPatterns {
		return s
	}
	prefixes := 0
	for i := range patterns {
		if patterns[i].isPrefix() && patterns[i].text != "" {
			if i != prefixes {
				patterns[i], patterns[prefixes] = patterns[prefixes], patterns[i]
			}
			prefixes++
		}
	}
	s.prefixes = newPrefixIndex(patterns[:prefixes])
	s.unindexed = patterns[prefixes:]
	if len(s.unindexed) > fewWildcards {
		s.wildcards, s.unindexed = newWildcardIndex(s.unindexed), nil
	}
	return s
}

// A search collects the patterns that match one path.
type search struct {
	path string
	best rank
	all  *[]rank // nil when only the best is wanted
	// tried counts the patterns that the wildcard index let through, and triedBytes their text.
	tried, triedBytes int
}

func (s *search) found(r rank) {
	s.best = max(s.best, r)
	if s.all != nil {
		*s.all = append(*s.all, r)
	}
}

func (s *search) try(p *pattern) {
	if (p.rank > s.best || s.all != nil) && p.matches(s.path) {
		s.found(p.rank)
	}
}

func (set *ruleSet) search(s *search) {
	if set.prefixes.slots != nil {
		set.prefixes.search(s)
	}
	if set.wildcards.entries != nil {
		set.wildcards.search(s)
	}
	for i := range set.unindexed {
		s.try(&set.unindexed[i])
	}
}

// cost estimates a finished search. Trying a pattern takes a call for each
// piece of its text, and one pass over the path.
func (set *ruleSet) cost(s *search) int {
	tried, triedBytes := s.tried, s.triedBytes
	for i := range set.unindexed {
		tried++
		triedBytes += min(len(set.unindexed[i].text), 2*len(s.path))
	}
	filtered := len(set.wildcards.entries)
	return len(s.path) + filtered/4 + triedBytes/4 + tried*len(s.path)/16
}
