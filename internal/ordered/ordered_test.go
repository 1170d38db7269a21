package ordered_test

import (
	"context"
	"errors"
	"runtime"
	"testing"

	"github.com/robotsaudit/robotsaudit/internal/ordered"
)

var errStop = errors.New("stop")

// count yields 0, 1, 2 and so on, and fails at failAt.
func count(failAt int) func(func(int, error) bool) {
	return func(yield func(int, error) bool) {
		for i := range failAt {
			if !yield(i, nil) {
				return
			}
		}
		yield(0, errStop)
	}
}

func unevenly(i int) int {
	for range i % 7 {
		runtime.Gosched()
	}
	return i
}

func TestAllThatWasReadIsDeliveredInOrder(t *testing.T) {
	for _, workers := range []int{1, 8} {
		next := 0
		err := ordered.Map(t.Context(), workers, count(1001), unevenly, func(i int) error {
			if i != next {
				t.Errorf("got %d, want %d", i, next)
			}
			next++
			return nil
		})
		if !errors.Is(err, errStop) || next != 1001 {
			t.Errorf("%d workers delivered %d, then %v", workers, next, err)
		}
	}
}

func TestAFailureEndsAnEndlessInput(t *testing.T) {
	errFull := errors.New("full")
	if err := ordered.Map(t.Context(), 4, count(1<<30), unevenly, func(int) error { return errFull }); !errors.Is(err, errFull) {
		t.Errorf("a failed delivery gives %v", err)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	if err := ordered.Map(ctx, 4, count(1<<30), unevenly, func(int) error { cancel(errFull); return nil }); !errors.Is(err, errFull) {
		t.Errorf("cancelling gives %v", err)
	}
}
