package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
)

// Counts holds a number of verdicts for each [Outcome].
type Counts [Error + 1]int

// Total returns the number of verdicts.
func (c *Counts) Total() int { return c[Allowed] + c[Blocked] + c[Unknown] + c[Error] }

// Add adds other to c.
func (c *Counts) Add(other *Counts) {
	for i := range c {
		c[i] += other[i]
	}
}

// A Tally is what a job found, whichever rows were written.
type Tally struct {
	Counts
	Expected     int // verdicts that had an expectation
	Changed      int // verdicts that differ from the ones before, errors aside
	SeveralHosts bool

	Errors   Messages // one for each case
	Failures Messages // one for each verdict that was not as expected
	Warnings Messages // one for each file that [Job.Inspect] objected to
	Unproven Messages // one for each set of crawlers whose [Proof] is incomplete

	host string
}

// Messages counts events and words the first few.
type Messages struct {
	Count int
	First []string
}

const maxMessages = 5

// wanted counts an event, and reports whether to word it.
func (m *Messages) wanted() bool {
	m.Count++
	return len(m.First) < maxMessages
}

// Add counts an event at a place, which may be "".
func (m *Messages) Add(place, text string) {
	if m.wanted() {
		m.add(place, text)
	}
}

func (m *Messages) add(place, text string) {
	if place != "" {
		text = place + ": " + text
	}
	if len(m.First) < maxMessages && !slices.Contains(m.First, text) {
		m.First = append(m.First, text)
	}
}

func (m *Messages) merge(other *Messages) {
	m.Count += other.Count
	for _, text := range other.First {
		m.add("", text)
	}
}

func (t *Tally) merge(other *Tally) {
	t.Add(&other.Counts)
	t.Expected += other.Expected
	t.Changed += other.Changed
	t.SeveralHosts = t.SeveralHosts || other.SeveralHosts
	t.sawHost(other.host)
	t.Errors.merge(&other.Errors)
	t.Failures.merge(&other.Failures)
	t.Warnings.merge(&other.Warnings)
}

func (t *Tally) sawHost(host string) {
	if t.host == "" {
		t.host = strings.Clone(host)
	}
	t.SeveralHosts = t.SeveralHosts || host != "" && host != t.host
}

func (t *Tally) inspect(robots *Robots, inspect func(*engine.File) string) {
	if file, err := robots.File(); err == nil && inspect != nil {
		if warning := inspect(file); warning != "" {
			t.Warnings.Add(robots.Name, warning)
		}
	}
}

func (t *Tally) count(row *Row) {
	for i := range row.Answers {
		t.Counts[row.Answers[i].Outcome] += row.Panel.Seats[i].Agents
	}
	failed := &row.Answers[0] // an error befalls every seat or none
	if failed.Outcome != Error && row.Before != nil {
		failed = &row.Before.Answers[0]
	}
	if failed.Outcome == Error && t.Errors.wanted() {
		t.Errors.add(row.Case.Place.String(), failed.Reason)
	}
	if row.Before != nil {
		for agent := range row.Panel.Agents {
			if failed.Outcome != Error && row.Changed(agent) {
				t.Changed++
			}
		}
	}
	if row.Case.Expect != 0 {
		t.checkExpectation(row)
	}
}

func (t *Tally) checkExpectation(row *Row) {
	c := row.Case
	for i, agent := range row.Panel.Agents {
		t.Expected++
		if a := row.Answer(i); a.Outcome != c.Expect && t.Failures.wanted() {
			cause := a.Reason
			if a.Line != 0 {
				cause = fmt.Sprintf("line %d, %s", a.Line, a.Rule)
			}
			t.Failures.add(c.Place.String(), fmt.Sprintf("expected %s, but %s on %s is %s (%s)", c.Expect, agent.Label, c.URL, a.Outcome, cause))
		}
	}
}
