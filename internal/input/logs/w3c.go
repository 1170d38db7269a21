package logs

import (
	"bytes"
	"errors"
	"slices"
	"strings"
)

// w3c reads the W3C extended format of IIS and CloudFront. A #Fields line names
// the columns, and a server writes another whenever it restarts.
type w3c struct {
	columns *w3cColumns // nil before the first #Fields
	fields  [w3cFieldCount][]byte
	time    []byte
}

// The fields that matter.
const (
	w3cDate = iota
	w3cTime
	w3cMethod
	w3cPath
	w3cQuery
	w3cHeader
	w3cScheme
	w3cHost
	w3cClient
	w3cStatus
	w3cSize
	w3cFieldCount
)

// w3cNames holds each field's names, the best one first.
var w3cNames = [w3cFieldCount][]string{
	w3cDate:   {"date"},
	w3cTime:   {"time"},
	w3cMethod: {"cs-method"},
	w3cPath:   {"cs-uri-stem", "cs-uri"},
	w3cQuery:  {"cs-uri-query"},
	w3cHeader: {"cs(user-agent)"},
	w3cScheme: {"cs-protocol"},
	w3cHost:   {"x-host-header", "cs-host", "cs(host)"}, // in CloudFront, the last is the distribution's own name
	w3cClient: {"c-ip"},
	w3cStatus: {"sc-status"},
	w3cSize:   {"sc-bytes"},
}

const fieldsDirective = "#Fields:"

// w3cColumns is what a #Fields line says.
type w3cColumns struct {
	columnOf     [w3cFieldCount]int // -1 for a field that is missing
	count        int
	lacksQuery   bool
	isCloudFront bool
}

func parseW3CColumns(directive []byte) *w3cColumns {
	names := strings.Fields(strings.ToLower(string(directive[len(fieldsDirective):])))
	c := &w3cColumns{count: len(names)}
	for field, candidates := range &w3cNames {
		c.columnOf[field] = -1
		for _, name := range slices.Backward(candidates) {
			if column := slices.Index(names, name); column >= 0 {
				c.columnOf[field] = column
			}
		}
	}
	c.lacksQuery = !c.has(w3cQuery) && slices.Contains(names, "cs-uri-stem")
	c.isCloudFront = slices.Contains(names, "x-edge-location") || slices.Contains(names, "x-host-header")
	return c
}

func (c *w3cColumns) has(field int) bool { return c.columnOf[field] >= 0 }

// columnsAfter returns the columns that hold after whole lines.
func columnsAfter(lines []byte, columns *w3cColumns) *w3cColumns {
	for at := 0; ; at++ {
		distance := bytes.IndexByte(lines[at:], '#')
		if distance < 0 {
			return columns
		}
		at += distance
		if (at == 0 || lines[at-1] == '\n') && bytes.HasPrefix(lines[at:], []byte(fieldsDirective)) {
			directive, _, _ := bytes.Cut(lines[at:], []byte("\n"))
			columns = parseW3CColumns(withoutBlankEnd(directive))
		}
	}
}

var (
	errNoColumns   = errors.New("no #Fields line with cs-uri-stem or cs-uri comes before the line")
	errColumnCount = errors.New("the line does not have the fields that #Fields names")
)

func (*w3c) marks() string { return " \t\"" }

func (f *w3c) read(l *line, e *entry) error {
	switch {
	case l.text[0] == '#':
		f.columns = columnsAfter(l.text, f.columns)
		return errDirective
	case f.columns == nil || !f.columns.has(w3cPath):
		return errNoColumns
	}
	isWhole := f.splitAtMarks(l) || f.split(l.text)
	switch {
	case !isWhole:
		return errColumnCount
	case !f.columns.has(w3cHeader):
		return errNoHeaderField
	}
	fields := &f.fields
	e.method, e.target, e.header = fields[w3cMethod], fields[w3cPath], fields[w3cHeader]
	return nil
}

func (f *w3c) stamp() []byte {
	if !f.columns.has(w3cDate) {
		return nil
	}
	f.time = append(append(f.time[:0], f.fields[w3cDate]...), ' ')
	if f.columns.has(w3cTime) {
		f.time = append(f.time, f.fields[w3cTime]...)
	} else {
		f.time = append(f.time, "00:00:00"...)
	}
	return f.time
}

// splitAtMarks is [w3c.split] for the usual line, which has one kind of separator and no quote.
func (f *w3c) splitAtMarks(l *line) bool {
	if len(l.marks) == 0 || len(l.marks)+1 != f.columns.count {
		return false
	}
	separator := l.text[l.marks[0]]
	for _, at := range l.marks {
		if l.text[at] != separator || separator == '"' {
			return false
		}
	}
	for field, column := range &f.columns.columnOf {
		f.fields[field] = l.column(column)
	}
	return true
}

// split reports whether the line has as many fields as there are columns.
func (f *w3c) split(text []byte) bool {
	separator := byte(' ')
	if bytes.IndexByte(text, '\t') >= 0 {
		separator = '\t'
	}
	clear(f.fields[:])
	column := 0
	for ; text != nil; column++ {
		var value []byte
		value, text = cutW3CField(text, separator)
		if field := slices.Index(f.columns.columnOf[:], column); field >= 0 {
			f.fields[field] = value
		}
	}
	return column == f.columns.count
}

// cutW3CField returns a nil rest after the last field. A field in quotes may hold the separator.
func cutW3CField(line []byte, separator byte) (field, rest []byte) {
	if len(line) > 1 && line[0] == '"' {
		if end := bytes.Index(line[1:], []byte{'"', separator}); end >= 0 {
			return line[1 : 1+end], line[end+3:]
		}
		if line[len(line)-1] == '"' {
			return line[1 : len(line)-1], nil
		}
	}
	if end := bytes.IndexByte(line, separator); end >= 0 {
		return line[:end], line[end+1:]
	}
	return line, nil
}

func (f *w3c) complete(e *entry) {
	fields := &f.fields
	e.query, e.client, e.status = fields[w3cQuery], fields[w3cClient], fields[w3cStatus]
	e.size = fields[w3cSize]
	e.mayLackQuery = f.columns.lacksQuery
	e.scheme, e.host = e.cutOrigin()
	if !isAbsent(fields[w3cHost]) {
		e.scheme, e.host = fields[w3cScheme], fields[w3cHost]
	}
	if f.columns.isCloudFront {
		e.target, e.query = percentDecoded(e.target, escapedByCloudFront), percentDecoded(e.query, escapedByCloudFront)
	}
}

// escapedByCloudFront leaves out what a URL cannot hold unescaped.
const escapedByCloudFront = "<>\"%{}|\\^~[]`'"

func (*w3c) decodeHeader(header []byte) []byte {
	switch {
	case bytes.IndexByte(header, ' ') >= 0:
		return header
	case bytes.Contains(header, []byte("%20")) || bytes.Contains(header, []byte("%2520")): // CloudFront has written both
		return percentDecoded(percentDecoded(header, "%"), escapedByCloudFront+" #")
	}
	// IIS writes a space as a plus. A real one mostly stands before a link.
	spaced := bytes.ReplaceAll(header, []byte("+"), []byte(" "))
	spaced = bytes.ReplaceAll(spaced, []byte("  http"), []byte(" +http"))
	return bytes.ReplaceAll(spaced, []byte("( http"), []byte("(+http"))
}
