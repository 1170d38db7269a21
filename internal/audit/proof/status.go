package proof

import (
	"cmp"
	"fmt"
	"time"

	"github.com/robotsaudit/robotsaudit/internal/audit"
	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

// statusOf says how a file's request ended and, in parentheses, what that means.
func statusOf(file *robots.Loaded) audit.Stated {
	if file.Err != nil {
		return audit.Stated{Value: cases.Unknown.String(), Rule: "(" + file.Err.Error() + ")"}
	}
	fetch := file.ID.Fetch
	stated := audit.Stated{Value: cmp.Or(fetch.Status.String(), "200")} // a given file counts as that
	switch {
	case fetch.Status.Failed() && fetch.Outage >= time.Hour:
		stated.Outage = duration(fetch.Outage)
		stated.Rule = "(failing for " + stated.Outage + ")"
	case fetch.Status.Failed():
		stated.Rule = "(failing)"
	case fetch.Status/100 == 3:
		stated.Rule = "(endless redirects)"
	case fetch.Status.HidesPolicy():
		stated.Rule = "(turned away)"
	}
	return stated
}

// duration words an outage in whole days or, if it is short, hours.
func duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 2*day:
		return fmt.Sprintf("%d days", d/day)
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d hours", d/time.Hour)
	}
	return "1 hour"
}
