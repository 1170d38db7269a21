package output

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/audit"
)

// A ledger adds rows up by file and seat.
type ledger struct {
	accounts []*account // in the order of their first rows
	index    map[accountKey]*account

	last      *account
	lastPanel *audit.Panel
}

// accountKey outlives a panel, which a job may forget and make again.
type accountKey struct {
	robots, firstAgent string
	status             engine.Status
}

type account struct {
	key   accountKey
	panel *audit.Panel
	seats []seatTotals
}

type seatTotals struct {
	audit.Counts
	unreachable int                 // among the blocked
	rules       map[int]*ruleTotals // by line
}

type ruleTotals struct {
	decided, lost int
	weight        float64
	example       string // a URL that it decided, or else one that it lost
}

func (l *ledger) account(p *audit.Panel) *account {
	if p == l.lastPanel {
		return l.last
	}
	key := accountKey{robots: p.Robots.Name, firstAgent: p.Agents[0].Label}
	if p.File != nil {
		key.status = p.File.Fetch().Status
	}
	a := l.find(key)
	if a == nil || len(a.seats) != len(p.Seats) {
		a = &account{key, p, make([]seatTotals, len(p.Seats))}
		l.open(a)
	}
	l.last, l.lastPanel = a, p
	return a
}

// A ledger of one account, as each of many streamed files has, needs no map.
func (l *ledger) find(key accountKey) *account {
	if len(l.accounts) > 0 && l.accounts[0].key == key {
		return l.accounts[0]
	}
	return l.index[key]
}

func (l *ledger) open(a *account) {
	if l.accounts = append(l.accounts, a); len(l.accounts) > 1 {
		if l.index == nil {
			l.index = map[accountKey]*account{}
		}
		l.index[a.key] = a
	}
}

func (l *ledger) add(row *audit.Row, byRule bool) {
	seats := l.account(row.Panel).seats
	for i := range row.Answers {
		a, seat := &row.Answers[i], &seats[i]
		if seat.Counts[a.Outcome]++; a.Outcome == audit.Blocked && a.Line == 0 {
			seat.unreachable++
		}
		if byRule && a.Line != 0 {
			seat.addRule(a.Line, ruleTotals{decided: 1, weight: row.Case.Weight, example: row.Case.URL})
			for _, loser := range row.Panel.Seats[i].Matcher.Losers(row.URL) {
				seat.addRule(loser.Line, ruleTotals{lost: 1, example: row.Case.URL})
			}
		}
	}
}

func (s *seatTotals) addRule(line int, more ruleTotals) {
	if s.rules == nil {
		s.rules = map[int]*ruleTotals{}
	}
	r := s.rules[line]
	if r == nil {
		r = &ruleTotals{}
		s.rules[line] = r
	}
	if r.decided == 0 && (more.decided > 0 || r.lost == 0) {
		r.example = strings.Clone(more.example)
	}
	r.decided, r.lost, r.weight = r.decided+more.decided, r.lost+more.lost, r.weight+more.weight
}

// merge adds a ledger of later rows, which must not be used again.
func (l *ledger) merge(later *ledger) {
	for _, from := range later.accounts {
		to := l.find(from.key)
		if to == nil || len(to.seats) != len(from.seats) {
			l.open(from)
			continue
		}
		for i := range from.seats {
			to.seats[i].Add(&from.seats[i].Counts)
			to.seats[i].unreachable += from.seats[i].unreachable
			for line, rule := range from.seats[i].rules {
				to.seats[i].addRule(line, *rule)
			}
		}
	}
}

// A ledgerSink is a layout that writes a file's totals once they are complete:
// at once where files stream, and otherwise at the end.
type ledgerSink struct {
	sheet  *Sheet
	byRule bool
	// layout is called from many goroutines.
	layout func(dst []byte, a *account) ([]byte, error)
	open   ledger
}

func (s *ledgerSink) NewPart() audit.Part { return &ledgerPart{sink: s} }

func (s *ledgerSink) Close() error {
	if err := s.settle(); err != nil {
		return err
	}
	return s.sheet.Close()
}

func (s *ledgerSink) settle() (err error) {
	var rows []byte
	for _, a := range s.open.accounts {
		if rows, err = s.layout(rows[:0], a); err == nil {
			err = s.sheet.flush(rows)
		}
		if err != nil {
			return err
		}
	}
	s.open = ledger{}
	return nil
}

type ledgerPart struct {
	sink *ledgerSink

	ending     *ledger // the last rows of a file that an earlier part began
	rows       []byte  // for the files that lie wholly in this part
	current    ledger
	sawAnyFile bool // a file began in this part
	err        error
}

func (p *ledgerPart) Add(row *audit.Row) bool {
	p.sawAnyFile = p.sawAnyFile || row.StartsFile
	if p.current.add(row, p.sink.byRule); !row.EndsFile {
		return false
	}
	complete := p.current
	if p.current = (ledger{}); !p.sawAnyFile {
		p.ending = &complete
		return false
	}
	for i := 0; i < len(complete.accounts) && p.err == nil; i++ {
		p.rows, p.err = p.sink.layout(p.rows, complete.accounts[i])
	}
	return len(p.rows) > fullPart
}

func (p *ledgerPart) Flush() error {
	s, done := p.sink, *p
	*p = ledgerPart{sink: s, rows: p.rows[:0]}
	if done.ending != nil && done.err == nil {
		s.open.merge(done.ending)
		done.err = s.settle()
	}
	if done.err != nil {
		return done.err
	}
	s.open.merge(&done.current)
	return s.sheet.flush(done.rows)
}
