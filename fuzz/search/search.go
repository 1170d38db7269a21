// Package search puts questions to the engine, the model and the references,
// and gathers what differs by cause.
package search

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/fuzz/explain"
	"github.com/robotsaudit/robotsaudit/fuzz/generate"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
	"github.com/robotsaudit/robotsaudit/internal/ordered"
)

// A Job makes one file's questions, on the worker that will ask them. The
// first of them may be about links of a real site.
type Job func() (sample generate.Sample, links int)

// Generated yields jobs for that many cases, or without end for 0.
func Generated(generator generate.Generator, cases int) iter.Seq2[Job, error] {
	return func(yield func(Job, error) bool) {
		perSample := generator.Agents * generator.URLs
		for index := 0; cases == 0 || index*perSample < cases; index++ {
			job := func() (generate.Sample, int) {
				sample := generator.Sample(uint64(index))
				if cases > 0 {
					sample.Questions = sample.Questions[:min(perSample, cases-index*perSample)]
				}
				return sample, 0
			}
			if !yield(job, nil) {
				return
			}
		}
	}
}

// A Search compares the engine with the model, and with References.
type Search struct {
	Dialect    model.Dialect
	References []*subject.Subject
	// Duration, unless 0, limits the asking. Minimising comes after it.
	Duration time.Duration
	// StopAt, unless nil, ends the search at the first cause it accepts.
	StopAt func(*subject.Subject, explain.Cause) bool
	// Progress, unless nil, hears how many cases and causes there have been.
	Progress func(cases, causes int)
}

var errEnough = errors.New("the search has ended")

// Run works through jobs. Its result covers a whole number of them from the
// first on, so asking for as many cases again repeats it.
func (s Search) Run(ctx context.Context, jobs iter.Seq2[Job, error]) (*Result, error) {
	others := slices.DeleteFunc(slices.Clone(s.References), func(r *subject.Subject) bool { return r == subject.Model })
	result := newResult(s.Dialect, slices.Concat([]*subject.Subject{subject.Engine, subject.Model}, others))

	start := time.Now()
	work := func(job Job) *harvest {
		if ctx.Err() != nil || s.Duration > 0 && time.Since(start) > s.Duration {
			return nil
		}
		sample, links := job()
		return ask(s.Dialect, result.Subjects, sample, links)
	}
	deliver := func(h *harvest) error {
		if h == nil {
			return errEnough
		}
		result.add(h)
		if s.Progress != nil {
			s.Progress(result.Cases, len(result.Divergences))
		}
		if s.StopAt != nil && slices.ContainsFunc(h.sightings, func(x sighting) bool { return s.StopAt(x.reference, x.Cause) }) {
			return errEnough
		}
		return nil
	}
	if err := ordered.Map(ctx, runtime.GOMAXPROCS(0), jobs, work, deliver); err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	result.Elapsed = time.Since(start)
	return result, result.minimise(ctx)
}

// A harvest is what one file yielded.
type harvest struct {
	cases int
	// outcomes has a row for each case and a column for each subject.
	outcomes  []subject.Outcome
	sightings []sighting
}

// A sighting is one cause at work in one case.
type sighting struct {
	reference *subject.Subject
	candidate
	effect Effect
	isLink bool
}

// ask takes subjects that begin with the engine and the model.
func ask(dialect model.Dialect, subjects []*subject.Subject, sample generate.Sample, links int) *harvest {
	h := &harvest{cases: len(sample.Questions), outcomes: make([]subject.Outcome, len(sample.Questions)*len(subjects))}
	judges := make([]subject.Judge, len(subjects))
	for i, s := range subjects {
		judges[i] = s.Load(dialect, sample.Robots)
	}
	for row, question := range sample.Questions {
		outcomes := h.outcomes[row*len(subjects):]
		engine := judges[0](question.Agent, question.URL)
		outcomes[0] = engine.Outcome
		for i := 1; i < len(subjects); i++ {
			if judges[i] == nil {
				continue
			}
			other := judges[i](question.Agent, question.URL)
			outcomes[i] = other.Outcome
			if subjects[i].Agrees(engine, other) {
				continue
			}
			c := subject.Case{Dialect: dialect, Robots: sample.Robots, Agent: question.Agent, URL: question.URL}
			for _, finding := range explain.Answers(subjects[i], c, engine, other) {
				h.sightings = append(h.sightings, sighting{subjects[i], newCandidate(finding), EffectOf(engine, other), row < links})
				if finding.Stage == explain.Crash {
					// The rest of this file would only crash it again.
					judges[i] = nil
				}
			}
			if subjects[i] == subject.Model {
				// With the engine in doubt, nobody else can be blamed.
				break
			}
		}
	}
	return h
}
