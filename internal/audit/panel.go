package audit

import (
	"errors"
	"slices"
	"strconv"

	"github.com/robotsaudit/robotsaudit/engine"
)

// A Panel is one robots.txt and the agents that it is asked about. Agents that
// share a matcher share a seat, and each URL is judged once per seat.
type Panel struct {
	Robots *Robots
	File   *engine.File // nil when it could not be loaded
	Agents []Agent
	SeatOf []int32 // by agent
	Seats  []Seat

	failure Answer // for every URL, where the file or the agent is at fault
}

// A Seat is one matcher and how many agents share it.
type Seat struct {
	Matcher    *engine.Matcher // nil when the panel cannot judge
	Agents     int
	crawlDelay string
}

func newPanel(robots *Robots, agents []Agent, agentErr error) *Panel {
	file, err := robots.File()
	p := &Panel{Robots: robots, File: file, Agents: agents, SeatOf: make([]int32, len(agents))}
	if agentErr != nil {
		err = agentErr
	}
	if err != nil {
		p.Seats, p.failure = []Seat{{Agents: len(agents)}}, failure(err)
		return p
	}
	for i := range agents {
		m := file.Matcher(agents[i].Agent)
		seat := slices.IndexFunc(p.Seats, func(s Seat) bool { return s.Matcher == m })
		if seat < 0 {
			seat, p.Seats = len(p.Seats), append(p.Seats, Seat{Matcher: m, crawlDelay: CrawlDelay(m)})
		}
		p.Seats[seat].Agents++
		p.SeatOf[i] = int32(seat)
	}
	return p
}

// CrawlDelay returns a matcher's Crawl-delay in seconds, or "".
func CrawlDelay(m *engine.Matcher) string {
	if seconds, ok := m.CrawlDelay(); ok {
		return strconv.FormatFloat(seconds, 'f', -1, 64)
	}
	return ""
}

func failure(err error) Answer {
	if errors.Is(err, ErrNoFile) {
		return Answer{Outcome: Unknown, Reason: ErrNoFile.Error()}
	}
	return Answer{Outcome: Error, Reason: err.Error()}
}

// An Answer is what one seat says about one URL.
type Answer struct {
	Outcome       Outcome
	Reason        string
	Line          int
	Rule          string
	Group         string
	CrawlDelay    string
	ContentSignal string
}

func (s *Seat) answer(a *Answer, u engine.URL) {
	v := s.Matcher.Match(u)
	a.Outcome, a.Reason = OutcomeOf(v.Allowed), v.Reason.String()
	a.Line, a.Rule, a.Group = v.Line, v.Rule, v.Group
	a.CrawlDelay, a.ContentSignal = s.crawlDelay, s.Matcher.ContentSignal(u)
}

// A Row is one case, judged for every agent. It is valid only during [Part.Add].
type Row struct {
	Case    *Case
	URL     engine.URL
	Panel   *Panel
	Answers []Answer // by seat
	// Before is the same case under the job's earlier files, if it has any.
	Before *Row
	// Where files are crossed with cases, these mark the first and last row of each.
	StartsFile, EndsFile bool
}

// answer fills in the answers, which a problem with the case settles alone.
func (r *Row) answer(problem error) {
	seats := r.Panel.Seats
	r.Answers = slices.Grow(r.Answers[:0], len(seats))[:len(seats)]
	for i := range seats {
		switch seat := &seats[i]; {
		case problem != nil:
			r.Answers[i] = failure(problem)
		case seat.Matcher == nil:
			r.Answers[i] = r.Panel.failure
		default:
			seat.answer(&r.Answers[i], r.URL)
		}
	}
}

// Answer returns the answer for one of the panel's agents.
func (r *Row) Answer(agent int) *Answer { return &r.Answers[r.Panel.SeatOf[agent]] }

// Changed reports whether an agent's outcome differs from the one before.
// A row that could not be judged is not known to be unchanged, so it counts.
func (r *Row) Changed(agent int) bool {
	outcome := r.Answer(agent).Outcome
	return outcome != r.Before.Answer(agent).Outcome || outcome == Error
}
