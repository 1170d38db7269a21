package output

import "github.com/robotsaudit/robotsaudit/internal/audit"

// Matrix is the layout with a row for each file and URL, and a column for each agent.
func Matrix(target Target, agents []audit.Agent, carried []string, filter Filter) Sink {
	columns := []Column{{Name: "robots"}, {Name: "url"}}
	firstAgent := len(columns)
	labels := make([]string, len(agents))
	for i, a := range agents {
		labels[i] = a.Label
	}
	sheet := target(withCarried(withCarried(columns, labels), carried))

	cells := make([][audit.Error + 1][]byte, len(agents))
	for i := range cells {
		for outcome := range cells[i] {
			cells[i][outcome] = sheet.cell(nil, firstAgent+i, audit.Outcome(outcome).String())
		}
	}
	return rowSink{sheet, func() func([]byte, *audit.Row) []byte {
		var robots *audit.Robots
		var robotsCell []byte
		return func(dst []byte, row *audit.Row) []byte {
			if !filter.KeepsAny(row) {
				return dst
			}
			if robots != row.Panel.Robots {
				robots, robotsCell = row.Panel.Robots, sheet.cell(robotsCell[:0], 0, row.Panel.Robots.Name)
			}
			dst = sheet.cell(append(dst, robotsCell...), 1, row.Case.URL)
			for i := range cells {
				dst = append(dst, cells[i][row.Answer(i).Outcome]...)
			}
			return append(sheet.cells(dst, firstAgent+len(agents), row.Case.Carried...), sheet.rowEnd...)
		}
	}}
}
