package output

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/internal/audit"
)

// verdictRow defines the default layout. Its rows are put together from pieces
// for speed, and a test holds them equal to csvutil's encoding of this struct.
type verdictRow struct {
	Robots        string `csv:"robots"`
	Agent         string `csv:"agent"`
	URL           string `csv:"url"`
	Verdict       string `csv:"verdict"`
	Reason        string `csv:"reason"`
	Line          int    `csv:"line,omitempty"`
	Rule          string `csv:"rule"`
	Group         string `csv:"group"`
	CrawlDelay    string `csv:"crawl_delay" number:""`
	ContentSignal string `csv:"content_signal"`
}

// Where each piece of a verdictRow begins.
const (
	robotsColumn = iota
	agentColumn
	urlColumn
	verdictColumn
	carriedColumn = 10
)

// Verdicts is the layout with a row for each file, agent and URL.
func Verdicts(target Target, carried []string, filter Filter) Sink {
	sheet := target(withCarried(columnsOf[verdictRow](), carried))
	return rowSink{sheet, func() func([]byte, *audit.Row) []byte {
		return (&verdictLayout{sheet: sheet, filter: filter}).append
	}}
}

// A verdictLayout writes each row as an agent's head and its seat's tail.
type verdictLayout struct {
	sheet  *Sheet
	filter Filter

	panel      *audit.Panel
	robots     []byte
	agents     []agentPiece
	seats      []seatPiece
	url, extra []byte
}

type agentPiece struct {
	label string
	cell  []byte
	head  []byte // the robots cell, then cell
}

type seatPiece struct {
	answer audit.Answer
	cells  []byte // of answer; the next URL's is often the same
	tail   []byte // the URL, cells, the carried cells and the row's end
}

func (l *verdictLayout) append(dst []byte, row *audit.Row) []byte {
	if !l.filter.KeepsAny(row) {
		return dst
	}
	if row.Panel != l.panel {
		l.enter(row.Panel)
	}
	s := l.sheet
	l.url = s.cell(l.url[:0], urlColumn, row.Case.URL)
	l.extra = append(s.cells(l.extra[:0], carriedColumn, row.Case.Carried...), s.rowEnd...)

	for i := range row.Answers {
		a, seat := &row.Answers[i], &l.seats[i]
		if seat.tail = seat.tail[:0]; l.filter[a.Outcome] {
			continue
		}
		if *a != seat.answer {
			seat.answer = *a
			seat.cells = s.cells(seat.cells[:0], verdictColumn,
				a.Outcome.String(), a.Reason, lineText(a.Line), a.Rule, a.Group, a.CrawlDelay, a.ContentSignal)
		}
		seat.tail = append(append(append(seat.tail, l.url...), seat.cells...), l.extra...)
	}
	for i, seat := range row.Panel.SeatOf {
		if tail := l.seats[seat].tail; len(tail) > 0 {
			dst = append(append(dst, l.agents[i].head...), tail...)
		}
	}
	return dst
}

func (l *verdictLayout) enter(p *audit.Panel) {
	l.panel = p
	l.robots = l.sheet.cell(l.robots[:0], robotsColumn, p.Robots.Name)
	l.seats = slices.Grow(l.seats[:0], len(p.Seats))[:len(p.Seats)]
	l.agents = slices.Grow(l.agents[:0], len(p.Agents))[:len(p.Agents)]
	for i := range l.agents {
		piece := &l.agents[i]
		if label := p.Agents[i].Label; label != piece.label || piece.cell == nil {
			piece.label, piece.cell = label, l.sheet.cell(piece.cell[:0], agentColumn, label)
		}
		piece.head = append(append(piece.head[:0], l.robots...), piece.cell...)
	}
}
