package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/input"
	"github.com/robotsaudit/robotsaudit/internal/input/jsonscan"
)

const (
	// maxJSONLine leaves room for the longest books and data sheets of a corpus.
	maxJSONLine = 256 << 20
	// documentBlockSize is the least that is cut when most of each line is passed over.
	documentBlockSize = 256 << 10
)

var errJSONLineTooLong = fmt.Errorf("a line is longer than %d MiB: JSON Lines have one object on each line", maxJSONLine>>20)

// A jsonCutter cuts blocks of whole lines off JSON Lines.
type jsonCutter struct {
	lines  input.LineCutter
	fields [][]string // the keys that lead to each column
	wanted []int      // the columns that get their cells
	// lateNames are those of the fields that would change a verdict, as [plainName] spells them.
	lateNames []string
	// isCopied leaves a block's text to [jsonRows.keep].
	isCopied bool

	place cases.Place // of the next line
	ended bool
}

// jsonBuffers are reused, because documents pass through at gigabytes a second.
var jsonBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (c *jsonCutter) want(columns []int) { c.wanted = columns }

func (c *jsonCutter) cut(size int) (rowReader, error) {
	if c.ended {
		return nil, io.EOF
	}
	if len(c.wanted) == 1 {
		size = max(size, documentBlockSize)
	}
	buffer := jsonBuffers.Get().(*[]byte)
	var err error
	*buffer, err = c.lines.Cut(*buffer, size)
	if errors.Is(err, input.ErrLongLine) {
		err = errJSONLineTooLong
	}
	if err != nil {
		jsonBuffers.Put(buffer)
		c.ended = true
		return &copiedRows{end: err, endPlace: c.place}, nil //nolint:nilerr // it ends the table in its turn
	}
	block := &jsonRows{cutter: c, buffer: buffer, text: *buffer, place: c.place}
	c.place.Line += bytes.Count(block.text, []byte{'\n'})
	return block, nil
}

// jsonRows parses a block of whole lines.
type jsonRows struct {
	cutter *jsonCutter
	buffer *[]byte
	text   []byte // what is left to read
	place  cases.Place

	picker  *jsonscan.Picker
	values  [][]byte // of the last line: the wanted columns, and then any late field
	cells   []string
	records [][]byte // the lines that were read, each with its line end
}

func (b *jsonRows) read(r *row) error {
	for line := range bytes.Lines(b.text) {
		b.text = b.text[len(line):]
		r.place = b.place
		b.place.Line++
		if len(bytes.TrimSpace(line)) > 0 {
			b.records = append(b.records, line)
			r.isRecord, r.problem = true, b.pick(line)
			r.cells, r.nulls = b.cells, b
			return nil
		}
	}
	if !b.cutter.isCopied {
		b.release()
	}
	return io.EOF
}

func (b *jsonRows) pick(line []byte) error {
	c, number := b.cutter, b.place.Line-1
	if b.picker == nil {
		b.picker, b.cells = c.newPicker(), make([]string, len(c.fields))
	}
	clear(b.cells)
	var isWhole bool
	b.values, isWhole = b.picker.Pick(line)
	for i, value := range b.values[:min(len(b.values), len(c.wanted))] {
		var isValid bool
		b.cells[c.wanted[i]], isValid = jsonCell(value)
		isWhole = isWhole && isValid
	}
	if !isWhole {
		return rowErrorf("line %d is not one whole JSON object", number)
	}
	if c.lateNames != nil && b.values[len(c.wanted)] != nil {
		return rowErrorf(`line %d has the field %q, which the first lines lack: add "%[2]s": null to line 1`, number, c.lateKeyIn(line))
	}
	return nil
}

// isLate reports whether a key would change a verdict, and has no column.
func (c *jsonCutter) isLate(key string) bool {
	hasColumn := func(keys []string) bool { return keys[0] == key }
	return slices.Contains(c.lateNames, plainName(key)) && !slices.ContainsFunc(c.fields, hasColumn)
}

func (c *jsonCutter) lateKeyIn(line []byte) string {
	for _, member := range jsonscan.Members(line) {
		if member.Value[0] != 'n' && c.isLate(member.Key) {
			return member.Key
		}
	}
	return ""
}

func (c *jsonCutter) newPicker() *jsonscan.Picker {
	picker := &jsonscan.Picker{}
	for _, column := range c.wanted {
		picker.Add(c.fields[column])
	}
	if c.lateNames != nil {
		picker.AddAny(c.isLate)
	}
	return picker
}

// isNull is about the line that was read last.
func (b *jsonRows) isNull(column int) bool {
	return b.values == nil || b.values[slices.Index(b.cutter.wanted, column)] == nil
}

// jsonCell returns a string's text, and any other value as it is written.
func jsonCell(value []byte) (cell string, isValid bool) {
	if len(value) == 0 || value[0] != '"' {
		return string(value), true
	}
	text, isValid := jsonscan.Text(value)
	return string(text), isValid
}

// keep closes the gaps between the lines that are kept, and returns them. They are valid until [jsonRows.release].
func (b *jsonRows) keep(keep []bool) []byte {
	kept := (*b.buffer)[:0]
	for i, record := range b.records {
		if keep[i] {
			kept = append(kept, record...)
		}
	}
	return kept
}

func (b *jsonRows) release() {
	if b.buffer != nil {
		jsonBuffers.Put(b.buffer)
		b.buffer = nil
	}
}
