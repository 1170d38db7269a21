package table

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/input"
	"github.com/robotsaudit/robotsaudit/internal/input/jsonscan"
)

const (
	// jsonSampleSize holds a hundred documents of the usual size.
	jsonSampleSize = 512 << 10
	// A deeper object is one cell. So is a wider one, which is a map and no record.
	maxJSONDepth = 8
	maxJSONKeys  = 256
	// maxJSONColumns bounds what lines with ever new keys add up to.
	maxJSONColumns = 4096
)

// looksLikeJSON also looks at the second line, because a shard that was cut by size begins inside a record.
func looksLikeJSON(sample []byte) bool {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(sample), []byte("\n"))
	second, _, _ := bytes.Cut(rest, []byte("\n"))
	return jsonscan.Starts(sample) || bytes.HasSuffix(bytes.TrimSpace(first), []byte("}")) && jsonscan.IsObject(second)
}

// startJSON makes a column of each field that the first lines have.
func (t *Table) startJSON(text *textInput) error {
	sample, err := firstWholeLines(text)
	if err != nil {
		return err
	}
	fields := jsonFields{columnOf: map[string]int{}}
	var records, others int
	for line := range bytes.Lines(sample) {
		switch {
		case jsonscan.IsObject(line):
			records++
			t.sample = append(t.sample, record{cells: fields.addCells(nil, nil, line)})
		case len(bytes.TrimSpace(line)) > 0:
			others++
		}
		if records == sampleRows {
			break
		}
	}
	// An array that has an object on each line has a comma after all but the last.
	if records == 0 || others > records && bytes.HasPrefix(bytes.TrimSpace(sample), []byte("[")) {
		return errors.New("this is JSON, but not JSON Lines: put one whole object on each line, as jq -c '.[]' does for an array")
	}
	for _, keys := range fields.keys {
		t.Header = append(t.Header, strings.Join(keys, "."))
	}
	t.hasHeader, t.hasPaths, t.format = true, true, JSONLines
	lines := input.LineCutter{Fill: text.fill, MaxLine: maxJSONLine}
	t.blocks = &jsonCutter{lines: lines, fields: fields.keys, wanted: t.allColumns(), place: cases.Place{Table: t.Name, Line: 1}}
	return nil
}

// RefuseLateFields makes it an error for a line of JSON to have a field with one of these names,
// in any spelling, if the first lines lack it. Such a field has no column, so it would be passed over.
func (t *Table) RefuseLateFields(names ...string) {
	blocks, isJSON := t.blocks.(*jsonCutter)
	if !isJSON {
		return
	}
	for _, name := range names {
		blocks.lateNames = append(blocks.lateNames, plainName(name))
	}
}

// firstWholeLines looks further until it has two, since the first may be broken.
func firstWholeLines(text *textInput) ([]byte, error) {
	for size := jsonSampleSize; ; size *= 8 {
		sample, err := text.peek(min(size, maxJSONLine+1), endsLine)
		if errors.Is(err, io.EOF) {
			return sample, nil
		}
		lines := bytes.Count(sample, []byte{'\n'})
		switch {
		case lines == 0 && err != nil:
			return nil, err
		case lines == 0 && len(sample) > maxJSONLine:
			return nil, errJSONLineTooLong
		case lines > 1 || len(sample) < size:
			return sample[:bytes.LastIndexByte(sample, '\n')+1], nil
		}
	}
}

func endsLine(text []byte) bool { return bytes.HasSuffix(text, []byte("\n")) }

// jsonFields gives each field of some lines a column, in the order in which they come.
type jsonFields struct {
	keys     [][]string
	columnOf map[string]int
}

// addCells sets the cells of an object, to which the outer keys lead.
func (f *jsonFields) addCells(cells, outer []string, object []byte) []string {
	for _, member := range jsonscan.Members(object) {
		keys := append(slices.Clip(outer), member.Key)
		if inner := len(jsonscan.Members(member.Value)); inner > 0 && inner <= maxJSONKeys && len(keys) < maxJSONDepth {
			cells = f.addCells(cells, keys, member.Value)
			continue
		}
		column := f.column(keys)
		if column < 0 || member.Value[0] == 'n' {
			continue
		}
		cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
		cell, _ := jsonCell(member.Value[:min(len(member.Value), maxSampledValue)]) // a cut or broken value is no URL
		cells[column] = strings.TrimSpace(cell)
	}
	return cells
}

// maxSampledValue spares the sample the decoding of whole documents.
const maxSampledValue = 1 << 10

// column returns -1 past the limit.
func (f *jsonFields) column(keys []string) int {
	path := strings.Join(keys, "\x00")
	column, isKnown := f.columnOf[path]
	switch {
	case isKnown:
		return column
	case len(f.keys) == maxJSONColumns:
		return -1
	}
	f.columnOf[path] = len(f.keys)
	f.keys = append(f.keys, keys)
	return len(f.keys) - 1
}
