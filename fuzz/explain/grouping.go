package explain

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// groupingRewrites leave the applied rules as they are, and end with them
// alone under "User-agent: *".
var groupingRewrites = []rewrite{
	{Cause{Grouping, "rule-outside-group", ruleLines, "rules above the first User-agent line are dropped"},
		withoutLines(func(v *view, l *line) bool { return l.IsRule() && v.isAboveGroups(l) })},
	{Cause{Grouping, "record-outside-group", otherRecords, "other records above the first User-agent line are dropped"},
		withoutLines(func(v *view, l *line) bool { return !l.isEmpty() && v.isAboveGroups(l) })},
	{Cause{Grouping, "blank-line", formalSyntax, "blank lines are dropped"},
		withoutLines(func(_ *view, l *line) bool { return l.isEmpty() && l.comment == "" })},
	{Cause{Grouping, "comment-line", formalSyntax, "lines that hold only a comment are dropped"},
		withoutLines(func(_ *view, l *line) bool { return l.isEmpty() })},
	{Cause{Grouping, "crawl-delay-line", otherRecords, "Crawl-delay lines are dropped"},
		withoutLines(func(_ *view, l *line) bool { return l.isRecord(crawlDelay) })},
	{Cause{Grouping, "sitemap-line", otherRecords, "Sitemap lines are dropped"},
		withoutLines(func(_ *view, l *line) bool { return l.isRecord(sitemap) })},
	{Cause{Grouping, "other-line", otherRecords, "all lines but User-agent, Allow and Disallow are dropped"},
		withoutLines(func(_ *view, l *line) bool { return l.Kind == model.Other })},
	{Cause{Grouping, "group-without-rules", definitions, "the group without rules gets one that matches nothing"},
		padGroups(func(g model.Group) bool { return len(g.Rules) == 0 })},
	{Cause{Grouping, "group-of-empty-rules", formalSyntax, "a group whose rules are all empty gets one that matches nothing"},
		padGroups(func(g model.Group) bool {
			return !slices.ContainsFunc(g.Rules, func(rule model.Line) bool { return rule.Value != "" })
		})},
	{Cause{Grouping, "name-case", userAgentLine, "the agent and all User-agent values are in lower case"}, lowerNames},
	{Cause{Grouping, "text-after-name", open, "what follows the name in a User-agent value is dropped"}, dropNameSuffixes},
	{Cause{Grouping, "empty-name", open, "the empty User-agent value names another crawler"},
		renameStrangers(func(value, _ string) bool { return value == "" })},
	{Cause{Grouping, "star-in-name", open, "the User-agent value that only contains * names another crawler"},
		renameStrangers(func(value, _ string) bool { return strings.Contains(value, "*") })},
	{Cause{Grouping, "name-begins-agent", userAgentLine, "the name with which the agent only begins is an unrelated one"},
		renameStrangers(func(value, agent string) bool { return strings.HasPrefix(agent, firstWord(value)) })},
	{Cause{Grouping, "name-inside-agent", userAgentLine, "the name that is only part of the agent is an unrelated one"},
		renameStrangers(func(value, agent string) bool { return strings.Contains(agent, firstWord(value)) })},
	{Cause{Grouping, "agent-inside-name", userAgentLine, "the name that only contains the agent is an unrelated one"},
		renameStrangers(strings.Contains)},
	{Cause{Grouping, "other-name", userAgentLine, "every other crawler's name is an unrelated one"},
		renameStrangers(func(_, _ string) bool { return true })},
	{Cause{Grouping, "unusual-agent", open, "the agent, whose name is more than letters, _ and -, has a plain name"}, func(v *view) subject.Case {
		if strings.Trim(model.Lower(v.Agent), "abcdefghijklmnopqrstuvwxyz_-") == "" {
			return v.Case
		}
		return v.callAgent("auditbot")
	}},
	{Cause{Grouping, "shared-group", formalSyntax, "each applied group has a single User-agent line"}, withoutLines(isExtraAgent)},
	{Cause{Grouping, "wildcard-group", userAgentLine, "the * group, which does not apply, is dropped"},
		dropGroups(func(v *view, g model.Group) bool {
			return slices.ContainsFunc(g.Agents, func(l model.Line) bool { return v.crawler.Addresses(l.Value, model.Wildcard) })
		})},
	{Cause{Grouping, "no-group", userAgentLine, "a * group that blocks nothing is added"}, func(v *view) subject.Case {
		if v.name != "" || v.crawler.IgnoresStar {
			return v.Case
		}
		return v.withRobots(v.Robots + v.alone(v.idlePattern(), v.URL).Robots)
	}},
	{Cause{Grouping, "other-group", userAgentLine, "the groups of other crawlers are dropped"},
		dropGroups(func(*view, model.Group) bool { return true })},
	{Cause{Grouping, "repeated-group", userAgentLine, "the groups for one name are written as one"},
		withoutLines(func(v *view, l *line) bool {
			return l.Kind == model.UserAgent && len(v.applied) == len(v.groups) && l.Number > v.groups[0].Agents[0].Number
		})},
	{Cause{Grouping, "named-group", userAgentLine, "the crawler's own group is the * group"}, func(v *view) subject.Case {
		return v.editLines(func(l *line) {
			if v.isApplied(l) {
				l.value = model.Wildcard
			}
		})
	}},
}

func (v *view) isAboveGroups(l *line) bool {
	return len(v.groups) == 0 || l.Number < v.groups[0].Agents[0].Number
}

// isApplied reports whether l is a User-agent line with the applied name.
func (v *view) isApplied(l *line) bool {
	return l.Kind == model.UserAgent && v.name != "" && v.crawler.Addresses(l.Value, v.name)
}

func holds(g model.Group, l *line) bool {
	return g.Agents[0].Number <= l.Number && l.Number <= lastLine(g)
}

func lastLine(g model.Group) int {
	if len(g.Rules) == 0 {
		return g.Agents[len(g.Agents)-1].Number
	}
	return g.Rules[len(g.Rules)-1].Number
}

func padGroups(chosen func(model.Group) bool) func(*view) subject.Case {
	return func(v *view) subject.Case {
		return v.editLines(func(l *line) {
			if slices.ContainsFunc(v.groups, func(g model.Group) bool { return lastLine(g) == l.Number && chosen(g) }) {
				l.end = "\nDisallow: " + v.idlePattern() + "\n"
			}
		})
	}
}

// dropGroups drops the chosen groups among those that do not apply.
func dropGroups(chosen func(*view, model.Group) bool) func(*view) subject.Case {
	return withoutLines(func(v *view, l *line) bool {
		return !slices.ContainsFunc(v.applied, func(g model.Group) bool { return holds(g, l) }) &&
			slices.ContainsFunc(v.groups, func(g model.Group) bool { return holds(g, l) && chosen(v, g) })
	})
}

func isExtraAgent(v *view, l *line) bool {
	for _, group := range v.applied {
		if l.Kind == model.UserAgent && holds(group, l) {
			first := slices.IndexFunc(group.Agents, func(agent model.Line) bool { return v.crawler.Addresses(agent.Value, v.name) })
			return l.Number != group.Agents[first].Number
		}
	}
	return false
}

func lowerNames(v *view) subject.Case {
	if !slices.ContainsFunc(v.lines, func(l line) bool { return l.Kind == model.UserAgent && l.value != model.Wildcard }) {
		return v.Case
	}
	c := v.editLines(func(l *line) {
		if l.Kind == model.UserAgent {
			l.value = model.Lower(l.value)
		}
	})
	c.Agent = model.Lower(c.Agent)
	return c
}

func dropNameSuffixes(v *view) subject.Case {
	return v.editLines(func(l *line) {
		for _, name := range []string{v.name, model.Wildcard} {
			if l.Kind == model.UserAgent && name != "" && v.crawler.Addresses(l.Value, name) {
				l.value = name
			}
		}
	})
}

// renameStrangers gives an unrelated name to the chosen User-agent values among
// those that are neither applied nor the wildcard.
func renameStrangers(chosen func(value, agent string) bool) func(*view) subject.Case {
	return func(v *view) subject.Case {
		return v.editLines(func(l *line) {
			isStranger := l.Kind == model.UserAgent && !v.isApplied(l) && !v.crawler.Addresses(l.Value, model.Wildcard)
			if isStranger && chosen(model.Lower(l.value), model.Lower(v.Agent)) {
				l.setValue("unrelated")
			}
		})
	}
}

// firstWord is what the most lenient parser takes as the name in a value.
func firstWord(value string) string {
	if end := strings.IndexAny(value, " \t/"); end > 0 {
		return value[:end]
	}
	return value
}

func callPlainAgent(v *view) subject.Case { return v.callAgent(plainAgent) }

// callAgent renames the agent, in the applied groups too.
func (v *view) callAgent(name string) subject.Case {
	c := v.editLines(func(l *line) {
		if v.isApplied(l) && v.name != model.Wildcard {
			l.value = name
		}
	})
	c.Agent = name
	return c
}
