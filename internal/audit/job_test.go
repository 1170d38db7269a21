package audit_test

import (
	"strings"
	"testing"

	"github.com/robotsaudit/robotsaudit/internal/audit"
)

func TestAnEndlessListIsNotHeldForManyFiles(t *testing.T) {
	url := "/" + strings.Repeat("a", 1<<20)
	job := audit.Job{
		Next: func(c *audit.Case) error {
			*c = audit.Case{URL: url, Place: audit.Place{Table: "urls.csv", Line: 7}}
			return nil
		},
		Crossed: func(func(*audit.Robots, error) bool) { t.Error("a file was read first") },
	}
	if _, err := job.Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "urls.csv:7: too many URLs") {
		t.Errorf("error %v", err)
	}
}
