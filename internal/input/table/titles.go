package table

import (
	"fmt"
	"slices"
	"strings"
)

// useLayout takes the header from a layout, and the line where the data begins.
func (t *Table) useLayout(l layout) error {
	t.Header, t.hasHeader, t.sample = l.columns(), l.header.cells != nil, l.rows
	if !t.options.isText(strings.Join(t.Header, "")) {
		return fmt.Errorf("line %d %s", l.header.line, t.options.notText())
	}
	if l.headerSwallowsRow() {
		return fmt.Errorf("the header on line %d has run into the rows below it: look for a quote that is not closed, or a missing line end", l.header.line)
	}
	if i := slices.IndexFunc(l.header.cells, mentionsURL); i >= 0 {
		t.notef("line %d is taken for the header, so it is not judged: %.300q", l.header.line, l.header.cells[i])
	}
	t.firstLine = max(l.header.line, l.declarations) + 1
	if !t.hasHeader && len(l.above) > 0 {
		t.firstLine = l.above[len(l.above)-1].line + 1
	}
	t.separateTitlesFromData(l.above)
	return nil
}

// headerSwallowsRow tells a header that holds a row from one that names a site,
// as in "Position of https://example.com/": the first has more lines, or more cells than its rows.
func (l layout) headerSwallowsRow() bool {
	return slices.ContainsFunc(l.header.cells, func(cell string) bool {
		firstLineEnd := strings.IndexAny(cell, "\r\n")
		if firstLineEnd < 0 {
			return mentionsURL(cell) && len(l.header.cells) > l.width()
		}
		laterCells := strings.FieldsFunc(cell[firstLineEnd:], func(r rune) bool { return r == '\r' || r == '\n' || slices.Contains(separators, r) })
		return mentionsURL(cell) || slices.ContainsFunc(laterCells, isSurelyURL)
	})
}

// separateTitlesFromData keeps the rows above the header that are data, and says what it skips.
func (t *Table) separateTitlesFromData(above []record) {
	skipped := 0
	for _, r := range above {
		if t.isStray(r) {
			t.strayLines = append(t.strayLines, r.line)
			continue
		}
		skipped++
		if slices.ContainsFunc(r.cells, func(cell string) bool { return mentionsURL(cell) || isSurelyURL(cell) }) {
			t.notef("line %d is taken for a title, so it is not judged: %.300q", r.line, strings.Join(withoutEmptyEnd(r.cells), ", "))
		}
	}
	if skipped > 0 {
		t.notef("skipped %d title or comment %s at the top", skipped, plural(skipped, "row"))
	}
}

// isStray tells data from a title that names the site, as in "Property,https://example.com/":
// data begins with its URL, or has it in a column of URLs.
func (t *Table) isStray(r record) bool {
	if r.isComment {
		return false
	}
	isFirst := true
	for column, cell := range r.cells {
		cell = strings.TrimLeft(cell, `"'`)
		beginsAsURL := strings.HasPrefix(cell, "/") || indexOfScheme(strings.ToLower(cell)) == 0
		isAddress := beginsAsURL || mayBeURL(cell) && len(t.thatHold(t.allColumns(), isSurelyURL)) == 0
		if isAddress && (isFirst || t.holds(column, mayBeURL)) {
			return true
		}
		isFirst = isFirst && cell == ""
	}
	return false
}

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}
