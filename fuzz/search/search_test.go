package search_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/robotsaudit/robotsaudit/fuzz/explain"
	"github.com/robotsaudit/robotsaudit/fuzz/faulty"
	"github.com/robotsaudit/robotsaudit/fuzz/generate"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/search"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

var cases = flag.Int("cases", 8000, "cases for each planted fault")

func run(t *testing.T, dialect model.Dialect, profile generate.Profile, cases int, references ...*subject.Subject) []*search.Divergence {
	t.Helper()
	jobs := search.Generated(generate.Generator{Profile: profile, Seed: 1}, cases)
	result, err := search.Search{Dialect: dialect, References: references}.Run(t.Context(), jobs)
	if err != nil || result.Cases != cases {
		t.Fatalf("got %+v, %v; want %d cases", result, err, cases)
	}
	return result.Divergences
}

func asSubject(allows func(robots, agent, url string) bool) *subject.Subject {
	return subject.New("planted", "1", func(_ model.Dialect, robots string) subject.Judge {
		return func(agent, url string) subject.Answer {
			if allows(robots, agent, url) {
				return subject.Answer{Outcome: subject.Allowed}
			}
			return subject.Answer{Outcome: subject.Blocked}
		}
	})
}

func planted(t *testing.T, faults ...string) *subject.Subject {
	t.Helper()
	parser, err := faulty.New(faults...)
	if err != nil {
		t.Fatal(err)
	}
	return asSubject(parser.Allows)
}

// checkProof repeats the experiment behind a divergence.
func checkProof(t *testing.T, d *search.Divergence) {
	t.Helper()
	agrees := func(c subject.Case) bool { return d.Reference.Agrees(subject.Engine.Ask(c), d.Reference.Ask(c)) }
	if !d.IsProven() || agrees(d.Case) || !agrees(d.Control) {
		t.Errorf("%s is not proven by %+v and its control %+v", d.Name, d.Case, d.Control)
	}
}

func TestEngineAgreesWithModel(t *testing.T) {
	for _, dialect := range model.Dialects {
		for _, d := range run(t, dialect, generate.Wide, 200_001) {
			t.Errorf("%s: %#v: engine %v, model %v", d.Name, d.Case, d.Engine, d.Other)
		}
	}
}

func TestRightReferenceHasNoDivergence(t *testing.T) {
	for _, d := range run(t, model.RFC9309, generate.Portable, *cases, planted(t)) {
		t.Errorf("%s: %#v", d.Name, d.Case)
	}
}

func TestPlantedFaultsGetTheirStageAndAreToldApart(t *testing.T) {
	causes := map[string][]string{}
	for _, fault := range faulty.Faults {
		for _, d := range run(t, model.RFC9309, generate.Portable, *cases, planted(t, fault.Name)) {
			checkProof(t, d)
			causes[fault.Name] = append(causes[fault.Name], d.Name)
			if d.Stage != fault.Stage {
				t.Errorf("%s is a fault of %s, but got %s %s, %d times: %#v", fault.Name, fault.Stage, d.Stage, d.Name, d.Count, d.Case)
			}
		}
		t.Log(fault.Name, causes[fault.Name])
		if len(causes[fault.Name]) == 0 {
			t.Errorf("%s was not found", fault.Name)
		}
	}
	for _, first := range faulty.Faults {
		for _, second := range faulty.Faults {
			if first.Name < second.Name && slices.Equal(causes[first.Name], causes[second.Name]) {
				t.Errorf("%s and %s have the same causes, %v", first.Name, second.Name, causes[first.Name])
			}
		}
	}
}

func TestTemotoDiffersInEveryStage(t *testing.T) {
	divergences := run(t, model.RFC9309, generate.Portable, 12_000, subject.Temoto)
	stages := map[explain.Stage]bool{}
	for _, d := range divergences {
		checkProof(t, d)
		stages[d.Stage] = true
		if lines := (model.Crawler{}).Lines(d.Case.Robots); len(lines) > 4 {
			t.Errorf("%s takes %d lines: %q", d.Name, len(lines), d.Case.Robots)
		}
	}
	if len(divergences) < 18 || len(stages) != 5 {
		t.Errorf("got %d causes in the stages %v, want at least 18 in five", len(divergences), stages)
	}
}

func TestWhatNoRewriteRemovesIsUnexplained(t *testing.T) {
	blocksAll := asSubject(func(_, _, _ string) bool { return false })
	divergences := run(t, model.RFC9309, generate.Portable, 200, blocksAll)
	if len(divergences) != 1 || divergences[0].Stage != explain.Unexplained {
		t.Errorf("got %+v, want one unexplained divergence", divergences)
	}
}

func TestPanicIsACrash(t *testing.T) {
	right, _ := faulty.New()
	panics := asSubject(func(robots, agent, url string) bool {
		if strings.Contains(robots, "**") {
			panic("two stars")
		}
		return right.Allows(robots, agent, url)
	})
	divergences := run(t, model.RFC9309, generate.Portable, 2000, panics)
	if len(divergences) != 1 || divergences[0].Name != "panic" || divergences[0].Other.Detail != "two stars" ||
		!strings.HasSuffix(divergences[0].Case.Robots, ": /**\n") {
		t.Errorf("got %+v, want one panic on a rule of two stars", divergences[0])
	}
}

func TestEveryDialectExplainsEveryOther(t *testing.T) {
	for _, dialect := range model.Dialects {
		var others []*subject.Subject
		for _, other := range model.Dialects {
			others = append(others, subject.EngineIn(other))
		}
		for _, d := range run(t, dialect, generate.Portable, *cases/4, others...) {
			checkProof(t, d)
		}
	}
}
