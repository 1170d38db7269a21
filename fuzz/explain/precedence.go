package explain

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/fuzz/generate"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// precedenceRewrites simplify a group of which the reference matches each rule
// rightly. The first ones keep every length, so they reveal how it measures.
var precedenceRewrites = []rewrite{
	{Cause{Matching, "idle-rule", ruleLines, "the rules that do not match are dropped"},
		withoutLines(func(v *view, l *line) bool { return l.IsRule() && !v.isMatch(l.Line) })},
	{Cause{Precedence, "punctuation-length", ruleLines, "punctuation becomes letters on both sides, which keeps every length"},
		renaming(isPunctuation)},
	{Cause{Precedence, "anchor-length", ruleLines, "each final $ becomes a letter that also ends the path, which keeps every length"},
		spellOutAnchors},
	{Cause{Precedence, "trailing-wildcard-length", ruleLines, "each * that ends a rule moves to its front, which keeps every length"},
		inRules(func(pattern string) string {
			rest := strings.TrimRight(pattern, "*")
			return pattern[len(rest):] + rest
		})},
	{Cause{Precedence, "wildcard-length", ruleLines, "the rules are plain prefixes of the same lengths"}, func(v *view) subject.Case {
		if !v.hasRule(containing("*")) {
			return v.Case
		}
		return plainPrefixes(v, 0)
	}},
	{Cause{Precedence, "segment-count", ruleLines, "each slash but the first becomes a letter on both sides, which keeps every length"},
		renaming(func(text string, i int) bool { return i > 0 && text[i] == '/' })},
	{Cause{Precedence, "tie", ruleLines, "the Allow that wins a tie is one character longer"}, func(v *view) subject.Case {
		winner := v.winner()
		if !slices.ContainsFunc(v.policy.Rules, func(r model.Rule) bool { return r.Length == winner.Length && r.Allow != winner.Allow }) {
			return v.Case
		}
		return plainPrefixes(v, 1)
	}},
	{Cause{Precedence, "rule-order", ruleLines, "the rules stand in the opposite order"}, func(v *view) subject.Case {
		lines := slices.Clone(v.lines)
		slices.Reverse(lines[min(1, len(lines)):])
		return v.withLines(lines)
	}},
	{Cause{Precedence, "shorter-allow", ruleLines, "each Allow that loses is dropped"}, dropLosers(model.Allow)},
	{Cause{Precedence, "shorter-disallow", ruleLines, "each Disallow that loses is dropped"}, dropLosers(model.Disallow)},
}

func (v *view) winner() model.Rule {
	winner, _ := v.policy.Winner(v.compared)
	return winner
}

// plainPrefixes turns the path and the rules, which all match, into runs of one
// letter. The winner grows by lead.
func plainPrefixes(v *view, lead int) subject.Case {
	prefix := func(length int) string { return "/" + strings.Repeat("a", max(0, length-1)) }
	winner := v.winner()
	c := v.editLines(func(l *line) {
		if l.Number == winner.Line {
			l.value = prefix(winner.Length + lead)
		} else if l.IsRule() {
			l.value = prefix(v.crawler.Rules(l.Line)[0].Length)
		}
	})
	c.URL = generate.Origin + prefix(max(len(v.path), winner.Length+lead))
	return c
}

func dropLosers(kind model.Kind) func(*view) subject.Case {
	return withoutLines(func(v *view, l *line) bool { return l.Kind == kind && l.Number != v.winner().Line })
}
