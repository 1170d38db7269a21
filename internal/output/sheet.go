// Package output writes results. A layout decides the rows and columns, a
// [Target] decides their encoding, and any layout goes with any target.
package output

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/jszwec/csvutil"
)

// A Column is a heading, and whether its cells are numbers where they are not empty.
type Column struct {
	Name   string
	Number bool
}

// A Target opens a sheet with these columns.
type Target func(columns []Column) *Sheet

// A Sheet encodes rows cell by cell, so that workers can encode side by side
// and a piece that many rows share is encoded once.
type Sheet struct {
	// cell appends a cell, with whatever comes before it in its row.
	cell   func(dst []byte, column int, text string) []byte
	rowEnd string
	header []byte
	write  func(rows []byte) error
	close  func() error
	// encoders are kept, because each studies its struct anew.
	encoders sync.Pool
}

// cells appends consecutive cells, the first of them in the given column.
func (s *Sheet) cells(dst []byte, column int, texts ...string) []byte {
	for i, text := range texts {
		dst = s.cell(dst, column+i, text)
	}
	return dst
}

func (s *Sheet) row(dst []byte, texts ...string) []byte {
	return append(s.cells(dst, 0, texts...), s.rowEnd...)
}

// flush holds the header back until there is a row, so a run that fails at once writes nothing.
func (s *Sheet) flush(rows []byte) error {
	if len(rows) == 0 {
		return nil
	}
	if err := s.flushHeader(); err != nil {
		return err
	}
	return s.write(rows)
}

func (s *Sheet) flushHeader() error {
	header := s.header
	if s.header = nil; header == nil {
		return nil
	}
	return s.write(header)
}

// Close completes the sheet.
func (s *Sheet) Close() error {
	if err := s.flushHeader(); err != nil || s.close == nil {
		return err
	}
	return s.close()
}

// columnsOf returns the columns of a struct with csv tags.
func columnsOf[T any]() []Column {
	var columns []Column
	for field := range reflect.TypeFor[T]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("csv"), ",")
		_, isNumber := field.Tag.Lookup("number")
		columns = append(columns, Column{name, isNumber || field.Type.Kind() == reflect.Int})
	}
	return columns
}

// withCarried appends carried columns, renaming those whose name is taken.
func withCarried(columns []Column, carried []string) []Column {
	taken := map[string]bool{}
	for _, column := range columns {
		taken[strings.ToLower(column.Name)] = true
	}
	for _, name := range carried {
		distinct := name
		if taken[strings.ToLower(name)] {
			distinct = "input_" + name
		}
		for n := 2; taken[strings.ToLower(distinct)]; n++ {
			distinct = fmt.Sprintf("input_%s_%d", name, n)
		}
		taken[strings.ToLower(distinct)] = true
		columns = append(columns, Column{Name: distinct})
	}
	return columns
}

// A structEncoder is a csvutil.Writer that encodes for a sheet, with its encoder.
type structEncoder struct {
	sheet   *Sheet
	rows    []byte
	encoder *csvutil.Encoder
}

func (e *structEncoder) Write(record []string) error {
	e.rows = e.sheet.row(e.rows, record...)
	return nil
}

// appendStructs appends a row for each struct of a slice.
func (s *Sheet) appendStructs(dst []byte, structs any) ([]byte, error) {
	e, _ := s.encoders.Get().(*structEncoder)
	if e == nil {
		e = &structEncoder{sheet: s}
		e.encoder = csvutil.NewEncoder(e)
		e.encoder.AutoHeader = false
	}
	e.rows = dst
	err := e.encoder.Encode(structs)
	dst, e.rows = e.rows, nil
	s.encoders.Put(e)
	return dst, err
}

// Structs writes structs with csv tags as the rows of a sheet.
type Structs[T any] struct{ *Sheet }

// NewStructs opens a sheet with the columns of T.
func NewStructs[T any](target Target) Structs[T] { return Structs[T]{target(columnsOf[T]())} }

// Write writes a row for each struct.
func (s Structs[T]) Write(structs []T) error {
	rows, err := s.appendStructs(nil, structs)
	if err != nil {
		return err
	}
	return s.flush(rows)
}
