package report

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/jszwec/csvutil"

	"github.com/robotsaudit/robotsaudit/fuzz/explain"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// A Known is an accepted cause, read from a row as divergences.csv has them.
type Known struct {
	Reference string       `csv:"reference"`
	Cause     string       `csv:"cause"`
	Example   subject.Case `csv:"example"`
}

// ReadKnown reads a file of accepted causes.
func ReadKnown(path string) ([]Known, error) {
	const remedy = "use the header and rows of a divergences.csv"
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	decoder, err := csvutil.NewDecoder(reader)
	if err != nil {
		return nil, fmt.Errorf("%s:1: no header (%w); %s", path, err, remedy)
	}
	decoder.DisallowMissingColumns = true
	var known []Known
	if err := decoder.Decode(&known); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w; %s", path, err, remedy)
	}
	return known, nil
}

// A Status says how a divergence bears on the exit status.
type Status string

// The statuses. Only New fails.
const (
	New      Status = "new"
	Accepted Status = "known"
	Open     Status = "open"
)

// A Gate decides which divergences fail a run.
type Gate struct {
	Dialect model.Dialect
	Known   []Known
	// Strict also fails what the RFC leaves open.
	Strict bool
}

// Status never accepts a difference from the model, or one without a cause.
func (g Gate) Status(reference *subject.Subject, cause explain.Cause) Status {
	switch {
	case reference == subject.Model, cause.Stage == explain.Unexplained:
		return New
	case slices.ContainsFunc(g.knownOf(reference), func(k Known) bool { return k.Cause == cause.Name }):
		return Accepted
	case cause.IsOpen() && !g.Strict:
		return Open
	}
	return New
}

// Stale returns the known causes whose examples the references now get right.
func (g Gate) Stale(references []*subject.Subject) []Known {
	var stale []Known
	for _, reference := range references {
		for _, known := range g.knownOf(reference) {
			if reference.Agrees(subject.Engine.Ask(known.Example), reference.Ask(known.Example)) {
				stale = append(stale, known)
			}
		}
	}
	return stale
}

func (g Gate) knownOf(reference *subject.Subject) []Known {
	return slices.DeleteFunc(slices.Clone(g.Known), func(k Known) bool {
		return k.Reference != reference.Name || k.Example.Dialect != g.Dialect
	})
}
