package audit

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
)

// DefaultAgents are asked about when the user names none.
var DefaultAgents = []string{"Googlebot", "Bingbot", "GPTBot"}

// ParseAgents takes names, headers and sets such as @ai. An agent that is given
// twice, as sets that overlap give it, is asked about once.
func ParseAgents(d engine.Dialect, labels []string) ([]Agent, error) {
	var agents []Agent
	seen := map[string]bool{}
	for _, label := range labels {
		members := []string{label}
		if strings.HasPrefix(label, "@") {
			if members = engine.CrawlerSet(label); members == nil {
				return nil, fmt.Errorf("unknown set %q: choose @search, @ai or @all", label)
			}
		}
		for _, member := range members {
			a, err := parseAgent(d, member)
			if err != nil {
				return nil, err
			}
			if key := strings.ToLower(member); !seen[key] {
				seen[key], agents = true, append(agents, a)
			}
		}
	}
	return agents, nil
}

// NamesBefore returns the names that a crawler looked for in vain before it
// settled on a group, or on none for "".
func NamesBefore(a engine.Agent, group string) []string {
	names := a.Names()
	for i, name := range names {
		if name == engine.Wildcard || strings.EqualFold(name, group) {
			return names[:i]
		}
	}
	return names
}

// Unlisted returns the names that the crawler table lacks, as a typo would be.
func Unlisted(agents []Agent) []string {
	var names []string
	for _, a := range agents {
		if _, known := engine.LookupCrawler(a.Name()); !known && a.Name() != engine.Wildcard {
			names = append(names, a.Name())
		}
	}
	return names
}
