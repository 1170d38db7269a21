package output

import (
	"strconv"

	"github.com/robotsaudit/robotsaudit/internal/audit"
)

// A Sink is an [audit.Sink] that is complete once it is closed.
type Sink interface {
	audit.Sink
	Close() error
}

// A Filter says, by outcome, which rows to leave out. The zero Filter keeps all.
type Filter [audit.Error + 1]bool

// Only returns the filter that keeps just these outcomes, or all if there are none.
func Only(outcomes ...audit.Outcome) Filter {
	var f Filter
	for i := range f {
		f[i] = len(outcomes) > 0
	}
	for _, outcome := range outcomes {
		f[outcome] = false
	}
	return f
}

// KeepsAny reports whether any of a row's answers passes.
func (f *Filter) KeepsAny(row *audit.Row) bool {
	for i := range row.Answers {
		if !f[row.Answers[i].Outcome] {
			return true
		}
	}
	return false
}

// A rowSink is a layout that writes as it goes.
type rowSink struct {
	*Sheet
	// newLayout returns what appends the output for one row. Each part has its own.
	newLayout func() func(dst []byte, row *audit.Row) []byte
}

func (s rowSink) NewPart() audit.Part { return &rowPart{sheet: s.Sheet, layout: s.newLayout()} }

type rowPart struct {
	sheet  *Sheet
	layout func(dst []byte, row *audit.Row) []byte
	rows   []byte
}

// fullPart is reached only by unusual rows, such as those of an enormous rule.
const fullPart = 4 << 20

func (p *rowPart) Add(row *audit.Row) bool {
	p.rows = p.layout(p.rows, row)
	return len(p.rows) > fullPart
}

func (p *rowPart) Flush() error {
	rows := p.rows
	p.rows = rows[:0]
	return p.sheet.flush(rows)
}

// lineText is empty where no line decided.
func lineText(line int) string {
	if line == 0 {
		return ""
	}
	return strconv.Itoa(line)
}
