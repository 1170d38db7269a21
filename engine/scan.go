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
	if reason != 0 {
		spans = nil
	}

	s := search{path: u.path}
	var room [2]pattern
	for _, g := range spans {
		for i := g.rules; i < g.end; i++ {
			e := &f.entries[i]
			kind := e.kinds[sel.syntax.reading]
			if !kind.IsRule() || kind == Disallow && surelyDiffers(f.value(e), u.path) {
				continue
			}
			patterns := sel.syntax.appendPatterns(room[:0], f.value(e), kind == Allow, i)
			for j := range patterns {
				s.try(&patterns[j])
			}
		}
	}
	sel.fill(&v, reason, s.best)
	return v
}

// surelyDiffers filters: it reports whether a value parts from the path before
// its first byte that any dialect could rewrite or treat as a wildcard.
func surelyDiffers(value, path string) bool {
	for i := range len(value) {
		if c := value[i]; normalPattern.classes[c] != 0 {
			return false
		} else if i == len(path) || c != path[i] {
			return true
		}
	}
	return false
}
