package output

import (
	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/audit"
)

var changeColumns = []Column{
	{Name: "agent"}, {Name: "url"}, {Name: "before"}, {Name: "after"},
	{"before_line", true}, {Name: "before_rule"}, {"after_line", true}, {Name: "after_rule"},
}

// Changes is the layout with a row for each agent and URL whose verdict changed.
func Changes(target Target, carried []string) Sink {
	own := len(changeColumns)
	sheet := target(withCarried(changeColumns[:own:own], carried))
	return rowSink{sheet, func() func([]byte, *audit.Row) []byte {
		var tail []byte
		return func(dst []byte, row *audit.Row) []byte {
			var before, after *audit.Answer // those that tail is for
			for i := range row.Panel.Agents {
				if !row.Changed(i) {
					continue
				}
				if before != row.Before.Answer(i) || after != row.Answer(i) {
					before, after = row.Before.Answer(i), row.Answer(i)
					tail = sheet.cells(tail[:0], 1, row.Case.URL, before.Outcome.String(), after.Outcome.String(),
						lineText(before.Line), cause(before), lineText(after.Line), cause(after))
					tail = append(sheet.cells(tail, own, row.Case.Carried...), sheet.rowEnd...)
				}
				dst = append(sheet.cell(dst, 0, row.Panel.Agents[i].Label), tail...)
			}
			return dst
		}
	}}
}

// cause is the deciding rule or, so that an outage is not taken for a new
// policy, a reason that lies outside the rules.
func cause(a *audit.Answer) string {
	if a.Line != 0 || a.Reason == engine.ReasonNoMatch.String() || a.Reason == engine.ReasonNoGroup.String() {
		return a.Rule
	}
	return "(" + a.Reason + ")"
}
