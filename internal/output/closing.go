package output

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine/lint"
	"github.com/robotsaudit/robotsaudit/internal/audit"
)

// Grouped puts commas between the thousands of a number that is not negative.
func Grouped(number string) string {
	whole, _, _ := strings.Cut(number, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// Count words a number of things, as in "1,200 verdicts".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(strconv.Itoa(n)) + " " + noun
}

// FirstMessages returns the first few messages under a label, and how many more there were.
func FirstMessages(label string, m audit.Messages) []string {
	var lines []string
	for _, text := range m.First {
		lines = append(lines, label+": "+text)
	}
	if more := m.Count - len(m.First); more > 0 {
		lines = append(lines, fmt.Sprintf("%s: and %s more", label, Grouped(strconv.Itoa(more))))
	}
	return lines
}

// Problems returns the first of each kind of problem in a tally, a line each.
func Problems(t *audit.Tally) []string {
	lines := FirstMessages("warning", t.Warnings)
	lines = append(lines, FirstMessages("error", t.Errors)...)
	lines = append(lines, FirstMessages("not proven", t.Unproven)...)
	return append(lines, FirstMessages("failed", t.Failures)...)
}

// Totals returns a tally's counts as one line.
func Totals(t *audit.Tally) string {
	var parts []string
	for outcome, n := range t.Counts {
		if outcome := audit.Outcome(outcome); n > 0 || outcome == audit.Allowed || outcome == audit.Blocked {
			parts = append(parts, Grouped(strconv.Itoa(n))+" "+outcome.String())
		}
	}
	line := Count(t.Total(), "verdict") + ": " + strings.Join(parts, ", ")
	if t.Expected > 0 {
		line += fmt.Sprintf("; %s of %s failed", Grouped(strconv.Itoa(t.Failures.Count)), Count(t.Expected, "expectation"))
	}
	return line
}

// ChangeTotals returns the result of a comparison as one line.
func ChangeTotals(t *audit.Tally, isProof bool) string {
	switch {
	case !isProof:
		return fmt.Sprintf("%s of %s changed", Grouped(strconv.Itoa(t.Changed)), Count(t.Total(), "verdict"))
	case t.Unproven.Count > 0:
		return fmt.Sprintf("not proven: the search passed its budget after finding %s, and there may be more; "+
			"compare on a list of URLs, or for fewer --agents", Count(t.Changed, "change"))
	case t.Changed == 0 && t.Errors.Count == 0:
		return "no verdict changes on any URL: the versions are equivalent"
	}
	return Count(t.Changed, "change") + ", each an example of all the URLs that the same two lines decide"
}

// LintTotals returns the result of linting as one line.
func LintTotals(t audit.LintTotals) string {
	line := fmt.Sprintf("%s: %s, %s, %d info", Count(t.Files, "file"),
		Count(t.Findings[lint.Error], "error"), Count(t.Findings[lint.Warning], "warning"), t.Findings[lint.Info])
	if t.Unreadable > 0 {
		line += "; " + Count(t.Unreadable, "file") + " could not be read"
	}
	if t.Absent > 0 {
		line += "; " + Count(t.Absent, "site") + " gave no file"
	}
	return line
}
