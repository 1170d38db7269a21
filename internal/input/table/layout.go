package table

import (
	"slices"
	"strconv"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 50

// A layout is where a sample's header and data are.
type layout struct {
	header record   // zero when there is none
	named  bool     // the header holds a name that we know
	above  []record // titles, comments, and rows that stand too high
	rows   []record
	// declarations is 1 where the first line names the separator, and is no row.
	declarations int
}

// findLayout takes as header the best row above the data, if any can be one.
func (o *Options) findLayout(sample []record) layout {
	top := sample[:min(len(sample), maxTitleRows)]
	if o.agentList {
		top = top[:min(len(top), 1+countLeadingComments(top))] // any later line is a crawler, even one named "crawler"
	}
	if i := o.namedHeader(top); i >= 0 {
		return layout{header: sample[i], named: true, above: sample[:i], rows: withoutComments(sample[i+1:])}
	}

	firstData := slices.IndexFunc(top, func(r record) bool { return r.hasURL(mayBeURL) })
	if firstData < 0 || o.agentList {
		return layout{rows: withoutComments(sample)}
	}
	header, titles := -1, 0
	for i, row := range top[:firstData] {
		labels := row.count(isLabel)
		isTitle := labels < min(2, sample[firstData].count(isFilled)) || row.isComment && row.count(isFilled) == 1
		switch {
		case labels == 0 || row.broken || row.isCommentedOutURL():
		case isTitle && titles == i && row.count(isFilled) == labels:
			titles++
		case !isTitle && (header < 0 || !top[header].isBetterHeaderThan(row)):
			header = i
		}
	}
	if header < 0 {
		return layout{above: sample[:titles], rows: withoutComments(sample[titles:])}
	}
	return layout{header: sample[header], above: sample[:header], rows: withoutComments(sample[header+1:])}
}

// isBetterHeaderThan prefers any other row to a comment, and then the fuller.
func (r record) isBetterHeaderThan(other record) bool {
	if r.isComment != other.isComment {
		return other.isComment && r.count(isLabel) >= min(2, other.count(isLabel))
	}
	return r.count(isLabel) > other.count(isLabel)
}

func (r record) isCommentedOutURL() bool {
	return r.isComment && slices.ContainsFunc(r.cells, mentionsURL)
}

func countLeadingComments(rows []record) int {
	n := 0
	for n < len(rows) && rows[n].isComment {
		n++
	}
	return n
}

func withoutComments(rows []record) []record {
	return slices.DeleteFunc(slices.Clone(rows), func(r record) bool { return r.isComment })
}

// namedHeader returns the index of the fullest row that names a known column, or -1.
func (o *Options) namedHeader(top []record) int {
	isName := func(cell string) bool {
		return isKnownName(cell) || !isNumber(o.URLColumn) && plainName(cell) == plainName(o.URLColumn)
	}
	header := -1
	for i, row := range top {
		column := slices.IndexFunc(row.cells, isName)
		isData := row.isDataAmong(top[i+1:])
		if header >= 0 && isData && row.count(isFilled) >= min(2, top[header].count(isFilled)) {
			if top[header].count(isFilled) > 1 || row.count(isFilled) == 1 || isOwnName(top[header].cells[0]) {
				break
			}
			return -1 // it was a title such as "Top pages"
		}
		if column < 0 || isData || row.broken || row.isCommentedOutURL() {
			continue
		}
		// A title may hold a URL, but not where and how the data does.
		isDataAbove := func(r record) bool {
			return !r.isComment && mayBeURL(r.cell(column)) && r.count(isFilled) >= row.count(isFilled)
		}
		if !slices.ContainsFunc(top[:i], isDataAbove) && (header < 0 || row.isBetterHeaderThan(top[header])) {
			header = i
		}
	}
	return header
}

// isDataAmong reports whether a row holds a URL. A word with a dot counts only
// beside a number, or where the next row has a host too.
func (r record) isDataAmong(later []record) bool {
	if r.hasURL(isSurelyURL) || r.hasURL(mayBeURL) && r.count(isNumber) > len(r.cells)-r.count(isFilled) {
		return true
	}
	for column, cell := range r.cells {
		if !r.isComment && len(later) > 0 && mayBeURL(cell) && mayBeURL(later[0].cell(column)) {
			return true
		}
	}
	return false
}

// width returns the most usual number of cells in the rows that hold a URL. Of two as
// usual it takes the smaller, since the other rows may be two that ran together.
func (l layout) width() int {
	counts, usual := map[int]int{}, 0
	for _, row := range l.rows {
		if width := len(row.cells); row.hasURL(mayBeURL) {
			counts[width]++
			if counts[width] > counts[usual] || counts[width] == counts[usual] && width < usual {
				usual = width
			}
		}
	}
	return usual
}

func (l layout) urlRows() int {
	n := 0
	for _, row := range l.rows {
		if !row.broken && row.hasURL(mayBeURL) {
			n++
		}
	}
	return n
}

// columns returns a name for each column that has a name or a value.
func (l layout) columns() []string {
	names := slices.Clone(l.header.cells)
	if names == nil {
		names = make([]string, max(1, l.width()))
	}
	isUnused := func(column int) bool {
		return names[column] == "" && !slices.ContainsFunc(l.rows, func(r record) bool { return r.cell(column) != "" })
	}
	for len(names) > 1 && isUnused(len(names)-1) {
		names = names[:len(names)-1]
	}
	for i := range names {
		if names[i] == "" {
			names[i] = "column" + strconv.Itoa(i+1)
		}
	}
	return names
}
