package ordered

import (
	"context"
	"io"
	"iter"
)

// Map applies work to each item on many cores, and gives the results to
// deliver in the items' order.
func Map[In, Out any](ctx context.Context, workers int, items iter.Seq2[In, error], work func(In) Out, deliver func(Out) error) error {
	next, stop := iter.Pull2(items)
	defer stop()
	return Run(ctx, workers, func() Batch { return &mapBatch[In, Out]{next: next, work: work, deliver: deliver} })
}

const itemsPerBatch = 16

type mapBatch[In, Out any] struct {
	next    func() (In, error, bool)
	work    func(In) Out
	deliver func(Out) error
	items   []In
	results []Out
}

func (b *mapBatch[In, Out]) Fill() error {
	b.items = b.items[:0]
	for range itemsPerBatch {
		item, err, ok := b.next()
		if !ok {
			return io.EOF
		}
		if err != nil {
			return err
		}
		b.items = append(b.items, item)
	}
	return nil
}

func (b *mapBatch[In, Out]) Work(func() error) error {
	b.results = b.results[:0]
	for _, item := range b.items {
		b.results = append(b.results, b.work(item))
	}
	return nil
}

func (b *mapBatch[In, Out]) Flush() error {
	for _, result := range b.results {
		if err := b.deliver(result); err != nil {
			return err
		}
	}
	return nil
}
