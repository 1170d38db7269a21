package explain

import (
	"github.com/robotsaudit/robotsaudit/fuzz/shrink"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// Minimising stops early after this many bytes of files, or this many timeouts.
const (
	maxBytesTried = 16 << 20
	maxHangs      = 6
)

// Minimise returns the smallest and plainest example of f's cause that it can
// reach from f.
func Minimise(reference *subject.Subject, f Finding) Finding {
	bytesTried, hangs := 0, 0
	keeps := func(c subject.Case) bool {
		if bytesTried += len(c.Robots); bytesTried > maxBytesTried || hangs >= maxHangs {
			return false
		}
		e := &experiment{reference: reference}
		found, diverges := e.observe(c)
		if diverges && f.Stage != Crash {
			found = e.findCause(look(c))
		}
		if e.crash != nil {
			found, diverges = *e.crash, true
			if found.Other.Outcome == subject.Hang {
				hangs++
			}
		}
		if !diverges || found.Cause != f.Cause || found.oddities() > f.oddities() || found.lines() > f.lines() {
			return false
		}
		f = found
		return true
	}

	// A crash that depends on earlier questions must keep the input it happened on.
	if !keeps(f.Case) {
		return f
	}
	for range 2 {
		keeps(shrink.Case(f.Case, keeps))
		tidy(look(f.Case), keeps)
	}
	return f
}

// tidy removes whatever is odd about an example and no part of its cause.
func tidy(v *view, keeps func(subject.Case) bool) {
	for _, r := range fileRewrites {
		if after, changed := r.on(v); changed && len(after.lines) <= len(v.lines) && keeps(after.Case) {
			v = after
		}
	}
}
