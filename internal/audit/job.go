package audit

import (
	"context"
	"errors"
	"io"
	"iter"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/ordered"
	"github.com/robotsaudit/robotsaudit/internal/site"
)

// A Job is a whole audit.
type Job struct {
	Dialect engine.Dialect
	// Next overwrites c with the next case, or returns io.EOF.
	Next func(c *Case) error
	// Agents multiply each case. If nil, each case brings its own.
	Agents []Agent
	// Robots says which file judges a case. If zero, each case brings its own.
	Robots Side
	// Crossed takes the place of Robots: every file judges every case.
	Crossed iter.Seq2[*Robots, error]
	// Before, unless nil, judges each case a second time, for [Row.Before].
	Before *Side
	// Host, unless zero, makes other sites' URLs Unknown, and is the site of bare paths.
	Host site.Site

	Workers int
	// Inspect, unless nil, returns a warning about a file that is used, or "".
	Inspect func(*engine.File) string
	// Progress, unless nil, hears how many verdicts have been delivered.
	Progress func(verdicts int)
}

// A Side is one file for every URL, or a file for each site.
type Side struct {
	File *Robots
	// Sites returns nil for a site that it has nothing for.
	Sites func(site.Site) *Robots
}

// A Sink receives a job's rows through parts, which work side by side.
type Sink interface {
	NewPart() Part
}

// A Part collects consecutive rows.
type Part interface {
	// Add reports whether the part has grown so large that it should be flushed.
	Add(*Row) (full bool)
	// Flush hands over and forgets what was added. Parts flush one at a time,
	// in the order of their rows.
	Flush() error
}

// ErrNoCases is the result of a job that had nothing to judge.
var ErrNoCases = errors.New("there are no cases to judge")

// Run judges every case. The sink gets the same rows in the same order at any
// number of workers.
func (job *Job) Run(ctx context.Context, sink Sink) (*Tally, error) {
	fill := job.fillFromStream
	if job.Crossed != nil {
		crossing, err := newCrossing(job)
		if err != nil {
			return nil, err
		}
		defer crossing.stop()
		fill = crossing.fill
	}

	var total Tally
	err := ordered.Run(ctx, max(1, job.Workers), func() ordered.Batch {
		b := &batch{job: job, fill: fill, total: &total, part: sink.NewPart()}
		b.judge = newJudge(job, job.Robots, &b.tally)
		if job.Before != nil {
			b.judgeBefore = newJudge(job, *job.Before, &b.tally)
		}
		return b
	})
	if err == nil && total.Total() == 0 {
		err = ErrNoCases
	}
	return &total, err
}

// batchSize is about the bytes of output in a batch: enough to make handing it
// over cheap, and little enough to stay in a core's cache.
const batchSize = 512 << 10

func (job *Job) fanOut() int { return max(1, len(job.Agents)) }

func (job *Job) fillFromStream(b *batch) (err error) {
	b.cases = b.cases[:0]
	for size := 0; size < batchSize; {
		b.cases = append(b.cases, Case{})
		c := &b.cases[len(b.cases)-1]
		if err = job.Next(c); err != nil {
			b.cases = b.cases[:len(b.cases)-1]
			break
		}
		if size += c.size() * job.fanOut(); c.Robots != nil {
			size += c.Robots.Size
		}
	}
	b.runs = append(b.runs[:0], run{cases: b.cases})
	return err
}

// A run is consecutive cases, with their file if the job crosses files with cases.
type run struct {
	robots               *Robots
	cases                []Case
	startsFile, endsFile bool
}

type batch struct {
	job   *Job
	fill  func(*batch) error
	cases []Case
	runs  []run

	judge, judgeBefore *judge
	part               Part
	tally              Tally
	total              *Tally
}

func (b *batch) Fill() error { return b.fill(b) }

func (b *batch) Work(flush func() error) error {
	for _, run := range b.runs {
		for i := range run.cases {
			c := &run.cases[i]
			row := b.judge.judge(c, run.robots)
			row.StartsFile, row.EndsFile = run.startsFile && i == 0, run.endsFile && i == len(run.cases)-1
			if b.judgeBefore != nil {
				row.Before = b.judgeBefore.judge(c, nil)
			}
			b.tally.count(row)
			if b.part.Add(row) {
				if err := flush(); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (b *batch) Flush() error {
	b.total.merge(&b.tally)
	b.tally = Tally{}
	if b.job.Progress != nil {
		b.job.Progress(b.total.Total())
	}
	return b.part.Flush()
}

// URLs returns a [Job.Next] that gives a case for each URL.
func URLs(urls []string) func(*Case) error {
	return func(c *Case) error {
		if len(urls) == 0 {
			return io.EOF
		}
		*c, urls = Case{URL: urls[0]}, urls[1:]
		return nil
	}
}

// ForEachURL returns a [Job.Next] that repeats each of next's cases for each URL.
func ForEachURL(next func(*Case) error, urls []string) func(*Case) error {
	var current Case
	var left []string
	return func(c *Case) error {
		if len(left) == 0 {
			if err := next(&current); err != nil {
				return err
			}
			left = urls
		}
		*c = current
		c.URL, left = left[0], left[1:]
		return nil
	}
}
