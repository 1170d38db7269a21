package output

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/audit"
)

type ruleRow struct {
	Robots  string `csv:"robots"`
	Agent   string `csv:"agent"`
	Line    int    `csv:"line"`
	Rule    string `csv:"rule"`
	Verdict string `csv:"verdict"`
	Decided int    `csv:"decided"`
	Lost    int    `csv:"lost"`
	Weight  string `csv:"weight" number:""`
	Example string `csv:"example"`
}

// Rules is the layout with a row for each rule that applies to an agent.
type Rules struct {
	ledgerSink
	filter     Filter
	weightName string

	mu       sync.Mutex
	heaviest ruleRow
	weight   float64
}

// NewRules opens the layout. The name of the weights is "" when cases have none.
func NewRules(target Target, weightName string, filter Filter) *Rules {
	r := &Rules{filter: filter, weightName: weightName}
	r.ledgerSink = ledgerSink{sheet: target(columnsOf[ruleRow]()), byRule: true, layout: r.append}
	return r
}

func (r *Rules) append(dst []byte, a *account) (_ []byte, err error) {
	p := a.panel
	bySeat := make([][]ruleRow, len(p.Seats))
	for i, agent := range p.Agents {
		seat := p.SeatOf[i]
		if m := p.Seats[seat].Matcher; bySeat[seat] == nil && m != nil {
			bySeat[seat] = r.rows(m, &a.seats[seat], ruleRow{Robots: p.Robots.Name, Agent: agent.Label})
		}
		for j := range bySeat[seat] {
			bySeat[seat][j].Agent = agent.Label
		}
		if dst, err = r.sheet.appendStructs(dst, bySeat[seat]); err != nil {
			return nil, err
		}
	}
	return dst, nil
}

func (r *Rules) rows(m *engine.Matcher, totals *seatTotals, row ruleRow) []ruleRow {
	rules := m.Rules()
	slices.SortFunc(rules, func(a, b engine.Rule) int { return a.Line - b.Line })
	rows := make([]ruleRow, 0, len(rules))
	for _, rule := range slices.CompactFunc(rules, func(a, b engine.Rule) bool { return a.Line == b.Line }) {
		t := cmp.Or(totals.rules[rule.Line], &ruleTotals{})
		outcome := audit.OutcomeOf(rule.Allows)
		row.Line, row.Rule, row.Verdict = rule.Line, rule.Text, outcome.String()
		row.Decided, row.Lost, row.Example = t.decided, t.lost, t.example
		if r.weightName != "" {
			row.Weight = formatWeight(t.weight)
		}
		if !r.filter[outcome] {
			rows = append(rows, row)
		}
		if !rule.Allows && t.weight > 0 {
			r.weigh(row, t.weight)
		}
	}
	return rows
}

// weigh keeps the heaviest blocking rule, the same one in whatever order files finish.
func (r *Rules) weigh(row ruleRow, weight float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if weight > r.weight || weight == r.weight && row.Robots < r.heaviest.Robots {
		r.heaviest, r.weight = row, weight
	}
}

// Headline names the rule that blocks the most weight, or returns "".
func (r *Rules) Headline() string {
	h := r.heaviest
	if h.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s: line %d blocks %s %s for %s (%s)", h.Robots, h.Line, Grouped(h.Weight), r.weightName, h.Agent, h.Rule)
}

// formatWeight rounds away the noise of adding up binary fractions.
func formatWeight(weight float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(weight, 'f', 6, 64), "0"), ".")
}
