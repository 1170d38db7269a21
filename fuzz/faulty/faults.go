package faulty

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/fuzz/explain"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
)

// A Fault is one mistake, in one stage.
type Fault struct {
	Stage explain.Stage
	Name  string
	// plant changes a step of p. It may call on the steps as they were.
	plant func(p *Parser, was Parser)
}

// Faults lists mistakes that parsers make.
var Faults = []Fault{
	{explain.Syntax, "cr-is-no-line-end", respelling("\r\n", "\n", "\r", " ")},
	{explain.Syntax, "bom-is-text", respelling(model.BOM, "bom")},
	{explain.Syntax, "tab-is-no-space", respelling("\t", "\x01")},
	{explain.Syntax, "keys-are-case-sensitive", onLines(func(l *model.Line) {
		if !slices.Contains([]string{"User-agent", "Allow", "Disallow"}, l.Key) {
			l.Kind = model.Other
		}
	})},
	{explain.Syntax, "comments-stay-in-values", onLines(func(l *model.Line) {
		_, value, _ := strings.Cut(l.Text, ":")
		l.Value = strings.Trim(value, model.Space)
	})},
	{explain.Syntax, "last-line-needs-an-end", onLines(func(l *model.Line) {
		if l.End == "" {
			l.Kind = model.Other
		}
	})},

	{explain.Grouping, "first-group-only", func(p *Parser, was Parser) {
		p.applied = func(agent string, groups []model.Group) []model.Group {
			applied := was.applied(agent, groups)
			return applied[:min(1, len(applied))]
		}
	}},
	{explain.Grouping, "wildcard-is-added", func(p *Parser, was Parser) {
		p.applied = func(agent string, groups []model.Group) []model.Group {
			return slices.Concat(was.applied(agent, groups), was.applied(model.Wildcard, groups))
		}
	}},
	{explain.Grouping, "part-of-a-name-matches", func(p *Parser, was Parser) {
		p.applied = func(agent string, groups []model.Group) []model.Group {
			for _, group := range groups {
				for _, line := range group.Agents {
					if line.Value != "" && len(line.Value) < len(agent) && strings.Contains(model.Lower(agent), model.Lower(line.Value)) {
						return []model.Group{group}
					}
				}
			}
			return was.applied(agent, groups)
		}
	}},
	{explain.Grouping, "stray-rules-apply", func(p *Parser, was Parser) {
		p.groups = func(lines []model.Line) []model.Group {
			return was.groups(slices.Concat(strict.Lines("User-agent: *"), []model.Line{{Kind: model.Allow}}, lines))
		}
	}},
	{explain.Grouping, "blank-line-ends-group", onLines(func(l *model.Line) {
		if strings.Trim(l.Text, model.Space) == "" {
			l.Kind, l.Value = model.UserAgent, "?"
		}
	})},
	{explain.Grouping, "crawl-delay-ends-names", onLines(func(l *model.Line) {
		if model.Lower(l.Key) == "crawl-delay" {
			l.Kind, l.Value = model.Disallow, ""
		}
	})},

	{explain.Normalization, "nothing-is-normalised", func(p *Parser, _ Parser) {
		p.pattern, p.path = func(value string) string { return value }, strict.PathAsGiven
	}},
	{explain.Normalization, "url-is-not-normalised", func(p *Parser, _ Parser) { p.path = strict.PathAsGiven }},
	{explain.Normalization, "slash-is-decoded", onBothSides(strings.NewReplacer("%2F", "/").Replace)},
	{explain.Normalization, "star-is-decoded", onBothSides(strings.NewReplacer("%2A", "*").Replace)},

	{explain.Matching, "case-is-ignored", matching(func(pattern, path string) bool {
		return model.Matches(model.Lower(pattern), model.Lower(path))
	})},
	{explain.Matching, "anchor-is-ignored", matching(func(pattern, path string) bool {
		return model.Matches(strings.TrimSuffix(pattern, "$"), path)
	})},
	{explain.Matching, "anchor-is-text", matching(func(pattern, path string) bool {
		return model.Matches(strings.ReplaceAll(pattern, "$", "%24"), path)
	})},
	{explain.Matching, "wildcard-is-text", matching(func(pattern, path string) bool {
		return !strings.Contains(pattern, "*") && model.Matches(pattern, path)
	})},
	{explain.Matching, "rules-match-anywhere", matching(func(pattern, path string) bool {
		return pattern != "" && model.Matches("*"+pattern, path)
	})},
	{explain.Matching, "query-is-dropped", matching(func(pattern, path string) bool {
		path, _, _ = strings.Cut(path, "?")
		return model.Matches(pattern, path)
	})},
	{explain.Matching, "empty-rule-matches", matching(func(pattern, path string) bool { return pattern == "" || model.Matches(pattern, path) })},
	{explain.Matching, "robots-txt-can-be-blocked", func(p *Parser, _ Parser) { p.isExempt = func(string) bool { return false } }},

	{explain.Precedence, "disallow-wins-ties", preferring(func(a, b model.Rule) int { return cmp.Or(longer(a, b), allowing(b, a)) })},
	{explain.Precedence, "first-match-wins", preferring(func(_, _ model.Rule) int { return 0 })},
	{explain.Precedence, "allow-always-wins", preferring(allowing)},
	{explain.Precedence, "shortest-wins", preferring(func(a, b model.Rule) int { return cmp.Or(longer(b, a), allowing(a, b)) })},
	{explain.Precedence, "wildcards-have-no-length", func(p *Parser, _ Parser) {
		p.length = func(_, pattern string) int { return len(pattern) - strings.Count(pattern, "*") }
	}},
	{explain.Precedence, "length-is-as-typed", func(p *Parser, _ Parser) { p.length = func(value, _ string) int { return len(value) } }},
}

func respelling(oldAndNew ...string) func(*Parser, Parser) {
	replacer := strings.NewReplacer(oldAndNew...)
	return func(p *Parser, was Parser) {
		p.lines = func(robots string) []model.Line { return was.lines(replacer.Replace(robots)) }
	}
}

func onLines(edit func(*model.Line)) func(*Parser, Parser) {
	return func(p *Parser, was Parser) {
		p.lines = func(robots string) []model.Line {
			lines := was.lines(robots)
			for i := range lines {
				edit(&lines[i])
			}
			return lines
		}
	}
}

func onBothSides(edit func(string) string) func(*Parser, Parser) {
	return func(p *Parser, was Parser) {
		p.pattern = func(value string) string { return edit(was.pattern(value)) }
		p.path = func(url string) string { return edit(was.path(url)) }
	}
}

func matching(matches func(pattern, path string) bool) func(*Parser, Parser) {
	return func(p *Parser, _ Parser) { p.matches = matches }
}

func preferring(preferred func(a, b model.Rule) int) func(*Parser, Parser) {
	return func(p *Parser, _ Parser) { p.preferred = preferred }
}
