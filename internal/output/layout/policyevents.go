package layout

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/lint"
	"github.com/robotsaudit/robotsaudit/internal/aggregate"
	"github.com/robotsaudit/robotsaudit/internal/audit"
	"github.com/robotsaudit/robotsaudit/internal/cases"
)

func policySeverity(c *aggregate.PolicyChange) lint.Severity {
	switch {
	case c.Kind == audit.StatusChange && (c.Status.Failed() || c.ClosedTo != nil):
		return lint.Error
	case c.Kind == audit.StatusChange && c.After.Rule == "", c.Kind == audit.DelayChange, c.Kind == audit.SitemapChange && c.Before.Value == "":
		return lint.Info
	}
	return lint.Warning
}

func policyMessage(c *aggregate.PolicyChange) string {
	if c.Kind == audit.StatusChange {
		return statusMessage(c)
	}
	key, _, _ := strings.Cut(cmp.Or(c.After.Rule, c.Before.Rule), ":")
	message := fmt.Sprintf("%.40s is now %.200q, and was %.200q", key, c.After.Value, c.Before.Value)
	if c.Before.Value == "" {
		message = fmt.Sprintf("%.40s %.200q is new", key, c.After.Value)
	} else if c.After.Value == "" {
		message = fmt.Sprintf("%.40s %.200q is gone", key, c.Before.Value)
	}
	if u, err := engine.Auto.ParseURL(c.URL); err == nil && u.Path() != "/" {
		message += fmt.Sprintf(", on URLs such as %.200s", c.URL)
	}
	if c.Label != engine.Wildcard {
		message += ", for " + someOf(strings.Split(c.Label, ", "))
	}
	return message
}

func statusMessage(c *aggregate.PolicyChange) string {
	before, after, unknown := c.Before.Value, c.After.Value, cases.Unknown.String()
	var message string
	switch isHidden := c.After.Rule != ""; {
	case after == unknown:
		message = "no longer known, so not compared"
	case c.After.Outage != "":
		message = after + " for " + c.After.Outage
	case isHidden && before == after:
		message = "still " + after + ", so its rules are hidden"
	case isHidden:
		message = "now " + after + ", so its rules are hidden"
	case before == unknown:
		message = "new, with status " + after
	default:
		message = "now answers " + after + ", after " + before
	}
	if c.ClosedTo != nil {
		message += ", and blocks its home page for " + someOf(c.ClosedTo)
	}
	return message
}
