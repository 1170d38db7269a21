package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/compare"
	"github.com/robotsaudit/robotsaudit/internal/ordered"
)

// A Pair is two versions of one robots.txt.
type Pair struct {
	Before, After *Robots
	// Origin, such as https://example.com, is put before each example's path.
	Origin string
}

// OnePair is the [Proof.Pairs] of two single files.
func OnePair(before, after *Robots) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) { yield(Pair{Before: before, After: after}, nil) }
}

// A Proof compares versions on all URLs, with no list of them.
type Proof struct {
	Dialect engine.Dialect
	Pairs   iter.Seq2[Pair, error]
	// Agents are the crawlers to ask about. If nil, it is all that there can be.
	Agents  []Agent
	Budget  int // for each pair; 0 is the default
	Workers int
	Inspect func(*engine.File) string
}

// An Example is a URL whose verdict changes for some crawlers, which share its one label.
type Example struct {
	Agent Agent
	URL   string
}

// Examples compares two files. It also returns the labels of the crawlers for
// which the examples are not proven to be complete.
func (p *Proof) Examples(before, after *engine.File) (examples []Example, unproven []string) {
	agents := p.Agents
	asked := make([]engine.Agent, len(agents))
	for i := range agents {
		asked[i] = agents[i].Agent
	}
	if agents == nil {
		asked = compare.Agents(p.Dialect, before, after)
	}
	for _, result := range compare.Files(before, after, asked, cmp.Or(p.Budget, compare.DefaultBudget)) {
		members := result.Agents
		if agents == nil && members[0].Name() == engine.Wildcard {
			// "*" already stands for the crawlers that neither file names.
			members = slices.Concat(members[:1], slices.DeleteFunc(members[1:], func(a engine.Agent) bool {
				return isUnnamed(before.Matcher(a)) && isUnnamed(after.Matcher(a))
			}))
		}
		names := make([]string, len(members))
		for i, a := range members {
			names[i] = a.Name()
		}
		agent := Agent{members[0], strings.Join(slices.Compact(names), ", ")}
		for _, change := range result.Changes {
			examples = append(examples, Example{agent, change.URL})
		}
		if !result.Proven {
			unproven = append(unproven, fmt.Sprintf("%.200s", agent.Label))
		}
	}
	return examples, unproven
}

func isUnnamed(m *engine.Matcher) bool { return m.Group() == "" || m.Group() == engine.Wildcard }

type provenPair struct {
	Pair
	examples []Example
	unproven []string
}

// Run gives the sink a row for each example, judged anew like any other case.
func (p *Proof) Run(ctx context.Context, sink Sink) (*Tally, error) {
	var tally Tally
	part := sink.NewPart()
	compared := 0
	err := ordered.Map(ctx, max(1, p.Workers), p.Pairs, p.prove, func(pair provenPair) error {
		if _, err := pair.After.File(); !errors.Is(err, ErrNoFile) || pair.examples != nil {
			compared++
		}
		tally.inspect(pair.Before, p.Inspect)
		tally.inspect(pair.After, p.Inspect)
		for _, label := range pair.unproven {
			tally.Unproven.Add(pair.After.Name, label)
		}
		for _, example := range pair.examples {
			row := p.row(pair.Pair, example)
			if tally.count(row); part.Add(row) {
				if err := part.Flush(); err != nil {
					return err
				}
			}
		}
		return part.Flush()
	})
	if err == nil && compared == 0 {
		err = errors.New("neither side has a robots.txt to compare")
	}
	return &tally, err
}

func (p *Proof) prove(pair Pair) provenPair {
	result := provenPair{Pair: pair}
	before, beforeErr := pair.Before.File()
	after, afterErr := pair.After.File()
	switch {
	case beforeErr == nil && afterErr == nil:
		result.examples, result.unproven = p.Examples(before, after)
	case !errors.Is(beforeErr, ErrNoFile) || !errors.Is(afterErr, ErrNoFile):
		anyone, _ := parseAgent(p.Dialect, engine.Wildcard) // only an empty name fails
		result.examples = []Example{{anyone, "/"}}
	}
	return result
}

func (p *Proof) row(pair Pair, example Example) *Row {
	u, _ := p.Dialect.ParseURL(example.URL) // compare has parsed it
	c := &Case{URL: example.URL}
	if pair.Origin != "" {
		c.URL = pair.Origin + example.URL[len(u.Origin()):]
	}
	rowUnder := func(robots *Robots) *Row {
		row := &Row{Case: c, URL: u, Panel: newPanel(robots, []Agent{example.Agent}, nil)}
		row.answer(nil)
		return row
	}
	row := rowUnder(pair.After)
	row.Before = rowUnder(pair.Before)
	return row
}
