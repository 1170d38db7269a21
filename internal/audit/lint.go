package audit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/robotsaudit/robotsaudit/engine/lint"
	"github.com/robotsaudit/robotsaudit/internal/ordered"
)

// Lint checks many files.
type Lint struct {
	Files   iter.Seq2[*Robots, error]
	Ignore  []string // codes
	Workers int
}

// LintTotals counts files and findings.
type LintTotals struct {
	Files      int
	Unreadable int
	Absent     int // sites whose fetch gave no file
	Findings   [lint.Error + 1]int
}

// AtLeast counts the findings of a severity or worse.
func (t LintTotals) AtLeast(least lint.Severity) (n int) {
	for _, count := range t.Findings[least:] {
		n += count
	}
	return n
}

type linted struct {
	robots   *Robots
	findings []lint.Finding
}

// Run delivers each file in order: with its findings, or failing to load.
func (l *Lint) Run(ctx context.Context, deliver func(*Robots, []lint.Finding) error) (totals LintTotals, err error) {
	for _, code := range l.Ignore {
		if lint.Codes()[lint.Code(code)] == 0 {
			return totals, fmt.Errorf("--ignore %q: no finding has that code", code)
		}
	}
	err = ordered.Map(ctx, max(1, l.Workers), l.Files, l.check, func(result linted) error {
		switch file, err := result.robots.File(); {
		case errors.Is(err, ErrNoFile), err == nil && !file.Fetch().Status.OK() && !file.Fetch().LastGood:
			totals.Absent++
			return nil
		case err != nil:
			totals.Unreadable++
		default:
			totals.Files++
		}
		for _, finding := range result.findings {
			totals.Findings[finding.Severity]++
		}
		return deliver(result.robots, result.findings)
	})
	if err == nil && totals.Files+totals.Unreadable == 0 {
		err = errors.New("there is no file to lint: no site answered with one")
	}
	return totals, err
}

func (l *Lint) check(robots *Robots) linted {
	file, err := robots.File()
	if err != nil {
		return linted{robots: robots}
	}
	return linted{robots, slices.DeleteFunc(lint.Check(file, robots.Site.Host), func(f lint.Finding) bool {
		return slices.Contains(l.Ignore, string(f.Code))
	})}
}
