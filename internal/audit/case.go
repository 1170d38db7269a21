// Package audit judges cases in bulk and in order. It knows neither where they
// come from nor how the results are written.
package audit

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
)

// A Case is one input row. What it leaves empty, the [Job] supplies.
type Case struct {
	URL     string
	Agent   string
	Robots  *Robots
	Expect  Outcome  // 0 for no expectation
	Weight  float64  // such as the URL's clicks
	Carried []string // cells that only pass through
	Problem error    // why the row cannot be judged
	Place   Place
}

// A Place is where a case was read. The zero Place is the command line.
type Place struct {
	Table string
	Line  int
}

// String returns "table:line", or "" for the zero Place.
func (p Place) String() string {
	if p.Table == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.Table, p.Line)
}

// size is roughly what the case adds to each of its output rows.
func (c *Case) size() int {
	const otherCells = 80
	size := otherCells + len(c.URL) + len(c.Agent)
	for _, cell := range c.Carried {
		size += len(cell) + 1
	}
	return size
}

// An Outcome is the verdict column of a row.
type Outcome uint8

// The outcomes. Unknown means that there is no robots.txt to ask.
const (
	Allowed Outcome = iota + 1
	Blocked
	Unknown
	Error
)

var outcomeNames = [...]string{"", "allowed", "blocked", "unknown", "error"}

func (o Outcome) String() string { return outcomeNames[o] }

// OutcomeOf returns [Allowed] or [Blocked].
func OutcomeOf(allowed bool) Outcome {
	if allowed {
		return Allowed
	}
	return Blocked
}

var outcomeSpellings = map[string]Outcome{
	"allowed": Allowed, "allow": Allowed, "true": Allowed, "yes": Allowed,
	"blocked": Blocked, "disallow": Blocked, "disallowed": Blocked, "false": Blocked, "no": Blocked,
	"unknown": Unknown, "error": Error,
}

// ParseOutcome reads an outcome's name or a usual synonym, in any letter case.
// It returns 0 for anything else.
func ParseOutcome(text string) Outcome { return outcomeSpellings[strings.ToLower(text)] }

// An Agent is a crawler, with the text that the user gave for it.
type Agent struct {
	engine.Agent
	Label string
}

// parseAgent refuses an empty agent in every dialect, because in a table or a
// flag it is a gap and no crawler.
func parseAgent(d engine.Dialect, label string) (Agent, error) {
	if label == "" {
		d = engine.Auto
	}
	a, err := d.ParseAgent(label)
	return Agent{a, label}, err
}

// parseURL refuses text that is no URL in every dialect, although Google's
// library would judge "Grand total" as the home page.
func parseURL(u *engine.URL, d engine.Dialect, text string) (err error) {
	if *u, err = d.ParseURL(text); d == engine.Google && u.Origin() == "" && !strings.HasPrefix(text, "/") {
		_, err = engine.Auto.ParseURL(text)
	}
	return err
}
