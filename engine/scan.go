package engine

// Verdict answers a single question without compiling anything. It agrees with
// [Matcher.Match], which is quicker from a few URLs on.
func (f *File) Verdict(a Agent, u URL) (v Verdict) {
	var someSpans [8]span
	sel, spans := f.selectFor(&a, nil, someSpans[:0])
	reason, valid := sel.settle(&u)
	if !valid || a.names == nil {
		return v
	}
	s := search{path: u.path}
	if reason == 0 {
		sel.scan(spans, &s)
	}
	sel.fill(&v, reason, s.best)
	return v
}

// scan tries each rule of the spans in turn.
func (sel *selection) scan(spans []span, s *search) {
	f, rejects := sel.file, sel.syntax.reading.rejects()
	filter := ruleFilter{path: s.path}
	var room [2]pattern
	for _, g := range spans {
		entries := f.entries[:g.end]
		for i := int(g.rules); i < len(entries); i++ {
			e := &entries[i]
			if !e.isRule(rejects) {
				continue
			}
			value := f.value(e)
			if startsDifferently(value, s.path) || filter.rulesOut(value, e.kind == Allow) {
				continue
			}
			patterns := sel.syntax.appendPatterns(room[:0], value, e.kind == Allow, int32(i))
			for j := range patterns {
				s.try(&patterns[j])
			}
		}
	}
}

// isLiteral reports whether no dialect rewrites a byte of a rule, or takes it as a wildcard.
func isLiteral(c byte) bool { return normalPattern.bytes.Classes(c) == 0 }

// startsDifferently is the quickest filter, and settles most rules.
func startsDifferently(value, path string) bool {
	return len(value) > 1 && len(path) > 1 && value[0] == '/' && value[1] != path[1] && isLiteral(value[1])
}

// A ruleFilter spares compiling the rules that cannot match a path in any dialect.
type ruleFilter struct {
	path  string
	bytes uint64 // those of the path's signature; 0 until a wildcard needs them
}

// rulesOut is more careful with an Allow, whose end may name an index page and so not count.
func (f *ruleFilter) rulesOut(value string, allows bool) bool {
	for i := range len(value) {
		switch c := value[i]; {
		case !isLiteral(c):
			return c == '*' && !allows && f.lacksAByteOf(value[i+1:])
		case i == len(f.path):
			return !allows
		case c != f.path[i]:
			return true
		}
	}
	return false
}

// lacksAByteOf looks at the literal bytes that text begins with.
func (f *ruleFilter) lacksAByteOf(text string) bool {
	if f.bytes == 0 {
		for _, c := range []byte(f.path) {
			f.bytes |= bitOf[c]
		}
	}
	for i := 0; i < len(text) && isLiteral(text[i]); i++ {
		if f.bytes&bitOf[text[i]] == 0 {
			return true
		}
	}
	return false
}
