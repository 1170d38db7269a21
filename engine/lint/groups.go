package lint

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/compare"
)

// checkGroups finds where lines fall into other groups than they seem to.
func (l *linter) checkGroups() {
	type naming struct{ line, group int }
	firstNamed := map[string]naming{}
	group, inRules := 0, true
	var lastAgent, between engine.Line
	var joins [][3]engine.Line // an agent, the line that seems to end its group, and the next agent

	for _, line := range l.lines {
		switch line.Kind {
		case engine.UserAgent:
			if inRules {
				group, inRules, joins = group+1, false, nil
			} else if between.Number > lastAgent.Number {
				joins = append(joins, [3]engine.Line{lastAgent, between, line})
			}
			lastAgent = line

			name := strings.ToLower(compare.NameOn(line.Value))
			if name == "mozilla" {
				name = strings.ToLower(line.Value) // pasted headers of different crawlers
			}
			if first, seen := firstNamed[name]; !seen {
				firstNamed[name] = naming{line.Number, group}
			} else if first.group != group && name != "" {
				l.report(line.Number, "repeated-agent", "%s is also named on line %d, and its groups merge, so the rules of both apply: "+
					"put them in one group", quote(compare.NameOn(line.Value)), first.line)
			}
		case engine.CrawlDelay, engine.Sitemap, engine.ContentSignal:
			between = line
		case engine.Allow, engine.Disallow:
			if inRules = true; line.Value == "" {
				continue
			}
			if group == 0 {
				l.report(line.Number, "rule-before-agent", "this rule is above every User-agent line, so crawlers ignore it: put \"User-agent: *\" above it")
			}
			// A join matters only once it shares a rule.
			for _, join := range joins {
				l.report(join[2].Number, "fused-groups", "a %s line does not end a group, so the rules below also apply to %s (line %d): "+
					"if it should not share them, put an empty \"Disallow:\" after line %d",
					join[1].Kind, quote(join[0].Value), join[0].Number, join[1].Number)
			}
			joins = nil
		}
	}
}

// checkAgent finds User-agent lines that do not name what they seem to.
func (l *linter) checkAgent(line engine.Line) {
	value := line.Value
	first := engine.Strict.Token(value)
	if engine.Strict.Names(value, engine.Wildcard) {
		first = engine.Wildcard
	}
	rest := value[len(first):]
	switch lower := strings.ToLower(rest); {
	case value == "":
		l.report(line.Number, "unread-agent", "this line names no crawler, so its rules apply to no one: write a name, or *")
	case strings.Contains(lower, "allow:"):
		l.report(line.Number, "unread-agent", "the rule on this line is taken as part of a name, and never applies: give it a line of its own")
	case strings.Contains(rest, "("):
		if a, err := engine.Auto.ParseAgent(value); err == nil && isKnown(a.Name()) && !engine.Strict.Names(value, a.Name()) {
			l.report(line.Number, "unread-agent", "crawlers look for their name at the start of the value, so %s does not obey this group: "+
				"write \"User-agent: %s\"", a.Name(), a.Name())
		}
	case isListOfNames(value) || holdsKnownName(rest) && (first == engine.Wildcard || isKnown(first)):
		l.report(line.Number, "several-agents", "only the first name in %s counts, so the others do not obey this group: "+
			"give each a User-agent line of its own", quote(value))
	}
}

// isListOfNames tells "FooBot, BarBot" from a value that only holds a comma, such as "HTTrack [NC,OR]".
func isListOfNames(value string) bool {
	items := strings.Split(strings.TrimRight(value, ", "), ",")
	return len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool {
		name := compare.NameOn(strings.TrimSpace(item))
		return name != engine.Strict.Token(name) && name != engine.Wildcard && !isKnown(name)
	})
}

func holdsKnownName(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t,;|", r) }) {
		if isKnown(word) {
			return true
		}
	}
	return false
}

func isKnown(name string) bool {
	_, known := engine.LookupCrawler(name)
	return known
}
