package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/robotsaudit/robotsaudit/internal/audit"
)

// startText reads delimited text or a plain list, whichever the sample shows.
func (t *Table) startText(text io.Reader, sample string, whole bool) error {
	if end := strings.IndexAny(sample, "\r\n"); end >= 0 && sample[end] == '\r' && !strings.HasPrefix(strings.TrimLeft(sample[end:], "\r"), "\n") {
		text, sample = macLineEnds{text}, strings.ReplaceAll(sample, "\r", "\n")
	}
	if end := strings.LastIndexByte(sample, '\n'); !whole && end > 0 {
		sample = sample[:end]
	}
	separator, l, err := t.options.chooseSeparator(sample)
	if err != nil {
		return err
	}
	t.separator = separator
	return t.adopt(l, newTextReader(text, separator))
}

// macLineEnds reads a file whose lines end in CR, as Excel for Mac can save it.
type macLineEnds struct{ io.Reader }

func (r macLineEnds) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, c := range p[:n] {
		if c == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}

// noSeparator is the separator of a plain list, where a comma is part of the URL.
const noSeparator = 0

func newTextReader(text io.Reader, separator rune) rowReader {
	if separator == noSeparator {
		return &listReader{text: text}
	}
	limit := &recordLimit{Reader: text}
	return &csvReader{newCSV(limit, separator), limit}
}

func newCSV(text io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
	r.TrimLeadingSpace = separator != '\t' // it would take a tab for padding
	return r
}

type csvReader struct {
	csv   *csv.Reader
	limit *recordLimit
}

func (r *csvReader) read(place *audit.Place) ([]string, error) {
	r.limit.taken = 0
	cells, err := r.csv.Read()
	if err == nil {
		place.Line, _ = r.csv.FieldPos(0)
		return cells, nil
	}
	fault, isParseError := errors.AsType[*csv.ParseError](err)
	if !isParseError {
		place.Line++
		return nil, err
	}
	place.Line = fault.StartLine
	if r.limit.taken > maxRecord {
		return nil, errRecordTooLong
	}
	if fault.Line > fault.StartLine {
		// The quote has swallowed other rows, and there is no telling where they began.
		return nil, fmt.Errorf("a quote that opens in this row is still broken on line %d: %s", fault.Line, quoteRemedy)
	}
	return cells, brokenQuote(fault.Line)
}

const quoteRemedy = `put quotes around the whole cell and double those inside it`

func brokenQuote(line int) error {
	return rowErrorf("line %d has a broken quote: %s", line, quoteRemedy)
}

// A listReader gives each line as one cell. The lines of a block share one
// string, where bufio.Scanner would allocate for each.
type listReader struct {
	text   io.Reader
	buffer bytes.Buffer
	block  string
	line   int
	cell   [1]string
	ended  bool
}

func (r *listReader) read(place *audit.Place) ([]string, error) {
	r.line++
	place.Line = r.line
	if r.block == "" {
		if err := r.nextBlock(); err != nil {
			return nil, err
		}
	}
	line := r.block
	r.block = ""
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		line, r.block = line[:end], line[end+1:]
	}
	line = strings.TrimSpace(line)
	r.cell[0] = line
	if line == "" || line[0] != '"' {
		return r.cell[:], nil
	}
	cells, err := newCSV(strings.NewReader(line), ',').Read()
	if err != nil {
		return r.cell[:], brokenQuote(r.line)
	}
	return cells, nil
}

// nextBlock takes whole lines from the text.
func (r *listReader) nextBlock() error {
	for !r.ended {
		searched := r.buffer.Len()
		n, err := r.buffer.ReadFrom(io.LimitReader(r.text, sampleSize))
		if err != nil {
			return err
		}
		r.ended = n < sampleSize
		if end := bytes.LastIndexByte(r.buffer.Bytes()[searched:], '\n'); end >= 0 {
			r.block = string(r.buffer.Next(searched + end + 1))
			return nil
		}
		if r.buffer.Len() > maxRecord {
			return fmt.Errorf("a line is longer than %d MiB: is this a list of URLs?", maxRecord>>20)
		}
	}
	if r.buffer.Len() == 0 {
		return io.EOF
	}
	r.block = string(r.buffer.Next(r.buffer.Len()))
	return nil
}
