package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/internal/cases"
)

// Given says what a command wants of its tables, and which flags already supply
// a part of every case. A column for such a part is only carried.
type Given struct {
	URL, Agent, Robots, Expect string // each a flag's name, or ""
	// OnlyURLs is for commands that take nothing but URLs from a table.
	OnlyURLs bool
	// ForCopy, with OnlyURLs, prepares for [Cases.Copy]. A table may then be empty.
	ForCopy bool
	// Weight names the column that gives each case its weight, or is "".
	Weight string
	Hints  cases.HintUse
	// ExactCells keeps the padding and the CRs of carried cells.
	ExactCells bool
}

// roles holds the column for each part of a case, or -1.
type roles struct{ url, agent, robots, robotsText, status, expect int }

func (r *roles) hasRobots() bool { return r.robots >= 0 || r.robotsText >= 0 }

// isCarried is false for the columns that the output has in a form of its own.
func (r *roles) isCarried(column int) bool {
	return column != r.url && column != r.agent && column != r.robots && column != r.robotsText
}

// openKeys names the fields that would count in a row, because no flag stands in for them.
func (r *roles) openKeys(given Given) (keys []string) {
	if given.OnlyURLs {
		return nil
	}
	if given.Agent == "" {
		keys = append(keys, agentNames...)
	}
	if given.Expect == "" {
		keys = append(keys, expectNames...)
	}
	if given.Robots == "" {
		keys = append(keys, nameRobots, nameRobotsText)
	}
	if r.hasRobots() {
		keys = append(keys, nameStatus)
	}
	return keys
}

// assignRoles decides which columns are ours.
func (t *Table) assignRoles(given Given) (roles, error) {
	r := roles{-1, -1, -1, -1, -1, -1}
	column, err := t.urlColumn()
	switch {
	case given.URL != "" && err == nil:
		t.notef("%s is given, so the column %q is only carried", given.URL, t.Header[column])
	case given.URL != "":
	case err != nil:
		return r, err
	default:
		r.url = column
		if plainName(t.Header[column]) != nameURL && (t.hasHeader || len(t.Header) > 1) {
			t.notef("the URLs come from the column %q", t.Header[column])
		}
	}
	if given.OnlyURLs {
		return r, nil
	}

	var problems []error
	assign := func(role *int, name, flag string, columns []int) {
		columns = slices.DeleteFunc(columns, func(column int) bool { return column == r.url })
		switch {
		case len(columns) == 0:
		case flag != "":
			t.notef("%s is given, so the column %q is only carried", flag, t.Header[columns[0]])
		case len(columns) > 1:
			problems = append(problems, fmt.Errorf("several columns could be %s: %s; rename all but one", name, t.list(columns)))
		default:
			*role = columns[0]
		}
	}
	assign(&r.agent, "agent", given.Agent, t.columnsNamed(agentNames...))
	assign(&r.robots, "robots", given.Robots, t.columnsNamed(nameRobots))
	assign(&r.robotsText, "robots_text", given.Robots, t.columnsNamed(nameRobotsText))
	assign(&r.expect, "expect", given.Expect, t.expectColumns())
	if r.hasRobots() {
		assign(&r.status, "status", "", t.columnsNamed(nameStatus))
	}

	// An export may have a column of one of these names that means something else.
	if r.agent >= 0 && !r.hasRobots() && t.log == nil {
		t.notef("the crawlers come from the column %q; --agents replaces them", t.Header[r.agent])
	}
	if r.status >= 0 {
		t.notef("the column %q is taken as how each robots.txt answered", t.Header[r.status])
	}
	if r.robots >= 0 && t.holds(r.robots, isMetaRobots) {
		problems = append(problems,
			fmt.Errorf("the column %q holds meta robots values, not paths of robots.txt files: give --robots or --sites", t.Header[r.robots]))
	}
	return r, errors.Join(problems...)
}

// expectColumns is generous, lest a gate pass by checking nothing. A name such as
// "Expected status" counts where its cells are verdicts.
func (t *Table) expectColumns() []int {
	if own := t.columnsNamed(nameExpect); own != nil {
		return own
	}
	isVerdict := func(cell string) bool { return cases.ParseOutcome(cell) != 0 }
	return slices.DeleteFunc(t.allColumns(), func(column int) bool {
		name := plainName(t.Header[column])
		isUsual := slices.Contains(expectNames, strings.TrimRight(name, "?:"))
		return !isUsual && (!strings.Contains(name, nameExpect) || !t.holds(column, isVerdict))
	})
}

func isMetaRobots(cell string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(cell), ",", " "), " ")
	return slices.Contains([]string{"index", "noindex", "follow", "nofollow", "all", "none", "noarchive"}, first)
}
