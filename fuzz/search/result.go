package search

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotsaudit/robotsaudit/fuzz/explain"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// An Effect is what a reference's answer does, measured against the engine's.
type Effect string

// The effects.
const (
	OverBlocks  Effect = "over-blocks"
	UnderBlocks Effect = "under-blocks"
	Rejects     Effect = "rejects"
	Crashes     Effect = "crashes"
	OtherLine   Effect = "names another line"
)

// EffectOf classifies two answers that differ.
func EffectOf(engine, other subject.Answer) Effect {
	switch {
	case engine.Outcome.IsCrash() || other.Outcome.IsCrash():
		return Crashes
	case engine.Outcome == other.Outcome:
		return OtherLine
	case other.Outcome == subject.Blocked:
		return OverBlocks
	case other.Outcome == subject.Allowed:
		return UnderBlocks
	}
	return Rejects
}

// A Divergence is one cause in one reference, with its best example.
type Divergence struct {
	Reference *subject.Subject
	explain.Finding
	// Count is the number of cases, and Effects divides it.
	Count   int
	Effects map[Effect]int
	// Files is the number of files affected, and FilesByLink of those where a real link is.
	Files, FilesByLink int

	// candidates are the best examples so far. Several are minimised, since
	// the best need not shrink furthest.
	candidates             []candidate
	lastFile, lastLinkFile int
}

const maxCandidates = 4

type candidate struct {
	explain.Finding
	rank string
}

func newCandidate(f explain.Finding) candidate { return candidate{f, f.Rank()} }

func byRank(a, b candidate) int { return cmp.Compare(a.rank, b.rank) }

// An Agreement counts the cases that two subjects both answered, and answered alike.
type Agreement struct{ Alike, Asked int }

// A Result is what a search found.
type Result struct {
	Dialect model.Dialect
	// Subjects begin with the engine and the model.
	Subjects     []*subject.Subject
	Cases, Files int
	Elapsed      time.Duration
	// Divergences are ordered by stage, cause and reference.
	Divergences []*Divergence
	// Grid is indexed as Subjects is, the larger index first.
	Grid [][]Agreement
}

func newResult(dialect model.Dialect, subjects []*subject.Subject) *Result {
	r := &Result{Dialect: dialect, Subjects: subjects}
	for i := range subjects {
		r.Grid = append(r.Grid, make([]Agreement, i))
	}
	return r
}

func (r *Result) add(h *harvest) {
	r.Cases += h.cases
	r.Files++
	for outcomes := range slices.Chunk(h.outcomes, len(r.Subjects)) {
		for i, row := range r.Grid {
			for j := range row {
				if outcomes[i] == "" || outcomes[j] == "" {
					continue
				}
				row[j].Asked++
				if outcomes[i] == outcomes[j] {
					row[j].Alike++
				}
			}
		}
	}
	for _, s := range h.sightings {
		r.divergence(s.reference, s.Cause).add(s, r.Files)
	}
}

// divergence finds or inserts the entry for a cause in a reference.
func (r *Result) divergence(reference *subject.Subject, cause explain.Cause) *Divergence {
	at, found := slices.BinarySearchFunc(r.Divergences, cause, func(d *Divergence, cause explain.Cause) int {
		return cmp.Or(
			cmp.Compare(slices.Index(explain.Stages, d.Stage), slices.Index(explain.Stages, cause.Stage)),
			cmp.Compare(d.Name, cause.Name),
			cmp.Compare(slices.Index(r.Subjects, d.Reference), slices.Index(r.Subjects, reference)),
		)
	})
	if !found {
		d := &Divergence{Reference: reference, Finding: explain.Finding{Cause: cause}, Effects: map[Effect]int{}}
		r.Divergences = slices.Insert(r.Divergences, at, d)
	}
	return r.Divergences[at]
}

func (d *Divergence) add(s sighting, file int) {
	d.Count++
	d.Effects[s.effect]++
	if d.lastFile != file {
		d.lastFile = file
		d.Files++
	}
	if s.isLink && d.lastLinkFile != file {
		d.lastLinkFile = file
		d.FilesByLink++
	}
	if at, found := slices.BinarySearchFunc(d.candidates, s.candidate, byRank); !found {
		d.candidates = slices.Insert(d.candidates, at, s.candidate)
		d.candidates = d.candidates[:min(len(d.candidates), maxCandidates)]
	}
}

func (r *Result) minimise(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, d := range r.Divergences {
		if d.Stage == explain.Crash {
			// Each step may cost a restart or a timeout.
			d.candidates = d.candidates[:1]
		}
		group.Go(func() error {
			for i := 0; i < len(d.candidates) && ctx.Err() == nil; i++ {
				d.candidates[i] = newCandidate(explain.Minimise(d.Reference, d.candidates[i].Finding))
			}
			d.Finding = slices.MinFunc(d.candidates, byRank).Finding
			return ctx.Err()
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
