// Package ordered does work on many cores and delivers it in the order it came.
package ordered

import (
	"context"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"
)

// A Batch is a reusable share of a job.
type Batch interface {
	// Fill takes the next share. It runs on one goroutine, and returns io.EOF
	// with the last. What it took before any error is still worked on.
	Fill() error
	// Work runs beside other batches. To keep its results small it may call
	// flush, which waits for the batch's turn.
	Work(flush func() error) error
	// Flush delivers the results so far. It runs alone, in the order of Fill.
	Flush() error
}

// Run fills, works and flushes until the input ends or a step fails. At most
// workers batches work at once, and only two more exist, which bounds memory.
func Run(ctx context.Context, workers int, newBatch func() Batch) error {
	group, ctx := errgroup.WithContext(ctx)
	working := make(chan struct{}, workers)
	idle := make(chan Batch, workers+2)
	for range cap(idle) {
		idle <- newBatch()
	}
	previous := make(chan struct{})
	close(previous)

	var fillErr error
	for fillErr == nil {
		var batch Batch
		select {
		case batch = <-idle:
		case <-ctx.Done():
		}
		if fillErr = context.Cause(ctx); fillErr != nil {
			break
		}
		fillErr = batch.Fill()

		turn, done := previous, make(chan struct{})
		previous = done
		flush := func() error {
			select {
			case <-turn:
				return batch.Flush()
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
		// Taken here, in order, so a batch that waits for its turn never starves an earlier one.
		working <- struct{}{}
		group.Go(func() error {
			err := batch.Work(flush)
			<-working
			if err == nil {
				err = flush()
			}
			if err == nil {
				close(done)
				idle <- batch
			}
			return err
		})
	}
	if err := group.Wait(); err != nil || errors.Is(fillErr, io.EOF) {
		return err
	}
	return fillErr
}
