// Package explain finds out by experiment why a reference and the engine differ.
//
// Rewrites that keep the right verdict are applied one after another, from the
// spelling of lines to the choice among rules, until the reference agrees. The
// rewrite that made it agree is the cause. The case before it is the example,
// and the case after it the control. Nothing here knows which reference it has.
package explain

import (
	"iter"
	"slices"

	"github.com/robotsaudit/robotsaudit/fuzz/generate"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// A Finding is a case on which a reference differs from the engine, and why.
type Finding struct {
	Cause
	Case          subject.Case
	Engine, Other subject.Answer
	// Control is Case after the cause's rewrite. On it the two agree.
	Control subject.Case
}

// fileRewrites hold for any case, and end with one clean group.
var fileRewrites = slices.Concat(syntaxRewrites, urlRewrites, respellings, escapeRewrites, groupingRewrites, specialRuleRewrites)

// Explain returns a finding for each cause that must go before the reference
// agrees on c, and none if it agrees already.
func Explain(reference *subject.Subject, c subject.Case) []Finding {
	e := &experiment{reference: reference}
	var findings []Finding
	for v := look(c); ; {
		if _, diverges := e.observe(v.Case); !diverges {
			break
		}
		finding := e.findCause(e.reduce(v))
		if !finding.IsProven() {
			// A long case can use up the letters that renamings need. By now it is short.
			finding = e.findCause(look(finding.Case))
		}
		if e.crash != nil || slices.ContainsFunc(findings, func(f Finding) bool { return f.Cause == finding.Cause }) {
			break
		}
		findings = append(findings, finding)

		// Reducing kept one cause. With that one gone, the whole case may show another.
		at := finding.indexIn(fileRewrites)
		if at < 0 {
			break
		}
		var changed bool
		if v, changed = fileRewrites[at].on(v); !changed {
			break
		}
	}
	if e.crash != nil {
		return append(findings, *e.crash)
	}
	return findings
}

// Answers is Explain for answers that were already seen to differ. It returns a
// finding even if asking again would not show the difference.
func Answers(reference *subject.Subject, c subject.Case, engine, other subject.Answer) []Finding {
	if engine.Outcome.IsCrash() || other.Outcome.IsCrash() {
		return []Finding{crashed(c, engine, other)}
	}
	if findings := Explain(reference, c); len(findings) > 0 {
		return findings
	}
	return []Finding{{Cause: unexplained, Case: c, Engine: engine, Other: other}}
}

func crashed(c subject.Case, engine, other subject.Answer) Finding {
	outcome := other.Outcome
	if !outcome.IsCrash() {
		outcome = engine.Outcome
	}
	return Finding{Cause: Cause{Stage: Crash, Name: string(outcome)}, Case: c, Engine: engine, Other: other}
}

// Rewritten yields c after each rewrite in turn. All have c's verdict, so they
// are metamorphic tests of any parser.
func Rewritten(c subject.Case) iter.Seq2[Cause, subject.Case] {
	return func(yield func(Cause, subject.Case) bool) {
		v := look(c)
		for _, r := range slices.Concat(fileRewrites, precedenceRewrites) {
			var changed bool
			if v, changed = r.on(v); changed && !yield(r.Cause, v.Case) {
				return
			}
		}
	}
}

// on applies the rewrite, unless the model says that in this dialect and case
// it would change the verdict.
func (r rewrite) on(v *view) (after *view, changed bool) {
	if c := r.apply(v); c != v.Case {
		if after := look(c); after.allowed == v.allowed {
			return after, true
		}
	}
	return v, false
}

// An experiment is a series of questions to one reference. It ends at the
// first crash, since every further one might cost a timeout.
type experiment struct {
	reference *subject.Subject
	crash     *Finding
}

// observe asks both sides. The finding is as yet unexplained.
func (e *experiment) observe(c subject.Case) (finding Finding, diverges bool) {
	if e.crash != nil {
		return Finding{}, false
	}
	finding = Finding{Cause: unexplained, Case: c, Engine: subject.Engine.Ask(c), Other: e.reference.Ask(c)}
	if finding.Engine.Outcome.IsCrash() || finding.Other.Outcome.IsCrash() {
		e.crash = new(crashed(c, finding.Engine, finding.Other))
		return Finding{}, false
	}
	return finding, !e.reference.Agrees(finding.Engine, finding.Other)
}

// findCause explains a case that diverges.
func (e *experiment) findCause(v *view) Finding {
	finding := e.tryInTurn(fileRewrites, v)
	switch {
	case finding.isAmong(respellings) && e.onlyMeasuresSpelling(finding):
		finding.Cause = spellingLength
	case finding.isAmong(escapeRewrites) && len(v.policy.Rules) > 1:
		// Two mismatches can cancel out. Then the renaming proved nothing.
		if alone, found := e.misjudgedRule(look(finding.Control), finding.Control.URL); found {
			return e.findCause(look(alone))
		}
	case !finding.IsProven():
		v = look(finding.Case)
		if alone, found := e.misjudgedRule(v, v.URL); found {
			return e.tryInTurn(patternRewrites, look(alone))
		}
		return e.tryInTurn(precedenceRewrites, v)
	}
	return finding
}

func (c Cause) isAmong(rewrites []rewrite) bool { return c.indexIn(rewrites) >= 0 }

func (c Cause) indexIn(rewrites []rewrite) int {
	return slices.IndexFunc(rewrites, func(r rewrite) bool { return r.Cause == c })
}

// tryInTurn rewrites until the reference agrees. If it never does, the finding
// is unexplained and holds the last case.
func (e *experiment) tryInTurn(rewrites []rewrite, v *view) Finding {
	finding, diverges := e.observe(v.Case)
	if !diverges {
		// The reference has changed its mind, so no experiment would prove anything.
		return Finding{Cause: unexplained, Case: v.Case, Engine: finding.Engine, Other: finding.Other}
	}
	for _, r := range rewrites {
		var changed bool
		if v, changed = r.on(v); !changed {
			continue
		}
		next, diverges := e.observe(v.Case)
		if !diverges {
			finding.Cause, finding.Control = r.Cause, v.Case
			break
		}
		finding = next
	}
	return finding
}

// misjudgedRule looks for a rule that the reference matches wrongly even alone.
func (e *experiment) misjudgedRule(v *view, url string) (alone subject.Case, found bool) {
	for _, l := range v.lines {
		if l.IsRule() && l.value != "" {
			alone = v.alone(l.value, url)
			if _, found = e.observe(alone); found {
				break
			}
		}
	}
	return alone, found
}

// onlyMeasuresSpelling reports whether rules compete that the reference matches
// rightly, in either spelling of the URL.
func (e *experiment) onlyMeasuresSpelling(f Finding) bool {
	v := look(f.Case)
	if len(v.policy.Rules) < 2 || f.Control.Robots == f.Case.Robots || f.Other.Outcome == subject.Rejected {
		return false
	}
	_, asGiven := e.misjudgedRule(v, v.URL)
	_, asCompared := e.misjudgedRule(v, generate.Origin+v.compared)
	return !asGiven && !asCompared
}
