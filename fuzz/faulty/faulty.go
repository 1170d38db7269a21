// Package faulty is a parser for RFC 9309 in which tests can plant faults, to
// see what the harness makes of them.
package faulty

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/fuzz/model"
)

// A Parser has a replaceable function for each step.
type Parser struct {
	lines     func(robots string) []model.Line
	groups    func([]model.Line) []model.Group
	applied   func(agent string, groups []model.Group) []model.Group
	pattern   func(value string) string
	path      func(url string) string
	isExempt  func(path string) bool
	matches   func(pattern, path string) bool
	length    func(value, pattern string) int
	preferred func(a, b model.Rule) int
}

var strict = model.Crawler{Dialect: model.RFC9309}

// New returns a parser that is right but for the named faults.
func New(names ...string) (*Parser, error) {
	p := &Parser{
		lines:  strict.Lines,
		groups: model.Groups,
		applied: func(agent string, groups []model.Group) []model.Group {
			_, applied := model.NewCrawler(model.RFC9309, agent).Applied(groups)
			return applied
		},
		pattern:   model.NormalisePattern,
		path:      strict.Path,
		isExempt:  func(path string) bool { return path == "/robots.txt" },
		matches:   model.Matches,
		length:    func(_, pattern string) int { return len(pattern) },
		preferred: func(a, b model.Rule) int { return cmp.Or(longer(a, b), allowing(a, b)) },
	}
	for _, name := range names {
		at := slices.IndexFunc(Faults, func(f Fault) bool { return f.Name == name })
		if at < 0 {
			return nil, fmt.Errorf("no fault is called %q", name)
		}
		Faults[at].plant(p, *p)
	}
	return p, nil
}

// Allows answers one case.
func (p *Parser) Allows(robots, agent, url string) bool {
	path := p.path(url)
	var matching []model.Rule
	for _, group := range p.applied(agent, p.groups(p.lines(robots))) {
		for _, line := range group.Rules {
			if pattern := p.pattern(line.Value); p.matches(pattern, path) {
				matching = append(matching, model.Rule{Allow: line.Kind == model.Allow, Length: p.length(line.Value, pattern)})
			}
		}
	}
	return p.isExempt(path) || len(matching) == 0 || slices.MaxFunc(matching, p.preferred).Allow
}

func longer(a, b model.Rule) int { return cmp.Compare(a.Length, b.Length) }

func allowing(a, b model.Rule) int {
	switch {
	case a.Allow == b.Allow:
		return 0
	case a.Allow:
		return 1
	}
	return -1
}
