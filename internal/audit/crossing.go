package audit

import (
	"errors"
	"fmt"
	"io"
	"iter"
)

// maxHeldBytes bounds the cases that are held while many files stream past
// them. It is about five million ordinary URLs.
const maxHeldBytes = 1 << 30

// A crossing pairs every file of a stream with every case.
type crossing struct {
	job      *Job
	nextFile func() (*Robots, error, bool)
	stop     func()
	cases    []Case

	file *Robots
	left []Case // the cases that file has yet to meet
}

func newCrossing(job *Job) (*crossing, error) {
	x := &crossing{job: job}
	for held := 0; ; {
		var c Case
		err := job.Next(&c)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		const caseOverhead = 64
		if held += c.size() + caseOverhead; held > maxHeldBytes {
			return nil, fmt.Errorf("%s: too many URLs to cross with several robots files (the limit is %d GiB in memory): "+
				"split the list, or use --sites to judge each URL by its own site", c.Place, maxHeldBytes>>30)
		}
		x.cases = append(x.cases, c)
	}
	if len(x.cases) == 0 {
		return nil, ErrNoCases
	}
	x.nextFile, x.stop = iter.Pull2(job.Crossed)
	return x, nil
}

func (x *crossing) fill(b *batch) error {
	clear(b.runs)
	b.runs = b.runs[:0]
	for size := 0; size < batchSize; {
		if len(x.left) == 0 {
			file, err, ok := x.nextFile()
			if !ok {
				return io.EOF
			}
			if err != nil {
				return err
			}
			const loading = 4 << 10 // a file that is still on disk is work too
			x.file, x.left, size = file, x.cases, size+max(file.Size, loading)
		}
		n := 0
		for n < len(x.left) && (n == 0 || size < batchSize) {
			size += x.left[n].size() * x.job.fanOut()
			n++
		}
		b.runs = append(b.runs, run{x.file, x.left[:n], len(x.left) == len(x.cases), n == len(x.left)})
		x.left = x.left[n:]
	}
	return nil
}
