package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/internal/cases"
)

// separators are in order of trust: a comma also stands in URLs and decimals.
var separators = []rune{'\t', ';', ',', '|'}

// chooseSeparator reads the sample in every way, and takes the one with the best evidence.
func (o *Options) chooseSeparator(sample string) (rune, layout, error) {
	layoutWith := func(separator rune, declarations int) layout {
		rows := readSample(newTextRows(sample, cases.Place{Line: 1}, separator, o))
		l := o.findLayout(slices.DeleteFunc(rows, func(r record) bool { return r.line <= declarations }))
		l.declarations = declarations
		return l
	}
	if declared := regexp.MustCompile(`^"?(?i:sep)=([^"\r\n])`).FindStringSubmatch(sample); declared != nil {
		separator := []rune(declared[1])[0]
		if slices.Contains(separators, separator) {
			return separator, layoutWith(separator, 1), nil
		}
		return 0, layout{}, fmt.Errorf("line 1 declares the separator %q: use a comma, semicolon or tab", separator)
	}

	list := layoutWith(noSeparator, 0)
	layouts := map[rune]layout{}
	best := rune(noSeparator)
	for _, separator := range separators {
		if strings.ContainsRune(sample, separator) {
			layouts[separator] = layoutWith(separator, 0)
			if layouts[separator].headerEvidence() > layouts[best].headerEvidence() {
				best = separator
			}
		}
	}
	if best != noSeparator {
		return best, layouts[best], nil
	}
	if list.named && (list.urlRows() > 0 || isOwnName(list.header.cells[0])) || o.agentList {
		return noSeparator, list, nil
	}
	for _, separator := range separators {
		l := layouts[separator]
		if isTable, err := o.splitsWithoutHeader(separator, l, list); isTable || err != nil {
			return separator, l, err
		}
	}
	return noSeparator, list, nil
}

// headerEvidence is 0 unless the layout has a header of several cells that fits its rows.
func (l layout) headerEvidence() int {
	const namedBonus = 1 << 20
	switch width := len(l.header.cells); {
	case width < 2:
	case l.named && (l.width() > 1 || l.urlRows() == 0 || slices.ContainsFunc(l.header.cells, isOwnName)):
		return namedBonus + width
	case l.width() == width:
		return width
	}
	return 0
}

// splitsWithoutHeader tells "https://example.com/,12" from a URL that holds the separator.
func (o *Options) splitsWithoutHeader(separator rune, split, list layout) (bool, error) {
	if split.width() < 2 {
		// An open quote hides a table's rows, and must not make a list of them.
		isCutShort := len(split.rows) > 0 && split.rows[len(split.rows)-1].cells == nil
		return isCutShort && !slices.ContainsFunc(list.rows, func(r record) bool { return !strings.ContainsRune(r.cell(0), separator) }), nil
	}
	_, err := strconv.Atoi(o.URLColumn)
	isChosenByNumber := err == nil
	isQuotedApart := separator == ',' && list.width() > 1 // as in "1","example.com"
	if separator == '\t' || isChosenByNumber || isQuotedApart || list.urlRows()*2 <= split.urlRows() {
		return true, nil
	}

	// The first cell is a URL, and so is the whole line.
	rows, inParameters, withNumbers, withHint := 0, 0, 0, 0
	for _, row := range split.rows {
		if !row.hasURL(mayBeURL) {
			continue
		}
		if len(row.cells) < 2 {
			return false, nil
		}
		rows++
		first, others := row.cells[0], row.cells[1:]
		if strings.Contains(first, "?") || strings.Contains(others[0], "=") && !isSurelyURL(others[0]) {
			inParameters++
		} else if strings.HasSuffix(first, "/") || slices.ContainsFunc(others, looksLikeCell) {
			withHint++
		}
		if !slices.ContainsFunc(others, func(cell string) bool { return !isNumber(cell) }) {
			withNumbers++
		}
	}
	switch {
	case withHint > 0:
		return true, nil
	case inParameters == rows || rows == 1:
		return false, nil
	case withNumbers == rows && split.width() == 2:
		return true, nil
	}
	return false, fmt.Errorf("every line holds %q, and no header says whether it separates columns or is part of the URL: "+
		"add the line \"url\" above a plain list, or pass --url-column 1 for a table", separator)
}

// looksLikeCell reports whether text is unlikely to be the rest of a URL.
func looksLikeCell(text string) bool {
	return text == "" || strings.Contains(text, " ") || mentionsURL(text)
}
