// Package table reads users' tables as they really save them: CSV in its
// dialects, plain lists, workbooks, sitemaps, JSON Lines and Parquet, each
// perhaps compressed.
package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding"

	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/input/logs"
)

// Options settle what a file does not say for itself. The zero value is the default.
type Options struct {
	Encoding  encoding.Encoding // for text without a byte order mark; nil is UTF-8
	URLColumn string            // a name, or a number counted from 1
	Sheet     string            // of a workbook, or a file in a ZIP archive

	// HideVisitors leaves the headers and addresses of a server log out.
	HideVisitors bool

	// Opening, unless nil, hears of each file before it is read.
	Opening func(path string)
	// BytesRead, unless nil, counts the bytes taken from files.
	BytesRead *atomic.Int64
	// OpenParquet, unless nil, lets a table be a Parquet file.
	OpenParquet func(*io.SectionReader) (Columnar, error)
	// OpenURL, unless nil, lets a table be the http or https URL of a sitemap.
	OpenURL func(url string) (Remote, error)
	// AnswersAtPauses makes a pipe give its rows as soon as its writer pauses.
	AnswersAtPauses bool

	agentList bool // no cell is a URL, whatever it looks like
	inArchive bool
}

// A Table is a header and the rows below it.
type Table struct {
	Name   string
	Header []string // made up where the file has none
	Notes  []string // choices that the user should hear of

	options   Options
	hasHeader bool
	isSitemap bool
	isStream  bool
	isEmpty   bool      // the file holds nothing but white space
	hasPaths  bool      // a dot in a column's name leads to a nested field
	log       *logs.Run // nil unless the table is a server log
	member    *Table    // takes the place of a table that turns out to be a ZIP archive
	separator rune
	sample    []record // the first rows, to tell what the columns hold
	// firstLine is where the data begins. Above it, only strayLines are data.
	firstLine  int
	strayLines []int
	// addressColumn holds the URLs or the sites, or is -1.
	addressColumn int

	// What a copy needs.
	format   string            // "" if it cannot be copied
	storedAs encoding.Encoding // nil for UTF-8
	isCopied bool
	top      string // the text above the rows

	blocks  blockCutter
	closers []io.Closer
	// commentedOut counts the comment lines that hold a URL.
	commentedOut atomic.Int64

	rows *dataRows // for Read
	last row
}

// A rowError is a fault in one row. The rows after it can still be read.
type rowError struct{ problem string }

func (e *rowError) Error() string { return e.problem }

func rowErrorf(format string, args ...any) error { return &rowError{fmt.Sprintf(format, args...)} }

// IsRowError reports whether reading can go on after err.
func IsRowError(err error) bool {
	_, ok := errors.AsType[*rowError](err)
	return ok
}

// Place returns where the last row that [Table.Read] gave began.
func (t *Table) Place() cases.Place { return t.last.place }

// IsNull reports whether the last row has no value in a column, as opposed to an empty one.
func (t *Table) IsNull(column int) bool { return t.last.isNull(column) }

// Read returns the next row that is not empty, with one trimmed cell for each
// header name, or io.EOF. An error that [IsRowError] comes with what could be
// read of the row. The next call reuses the slice.
func (t *Table) Read() ([]string, error) {
	if t.rows == nil {
		t.rows = t.allRows()
	}
	if err := t.rows.read(&t.last); err != nil {
		return nil, err
	}
	for i, cell := range t.last.cells {
		trimmed := strings.TrimSpace(cell)
		// Line ends before a robots.txt count towards its line numbers.
		if trimmed == "" || trimmed != cell && plainName(t.Header[i]) != nameRobotsText {
			t.last.cells[i] = trimmed
		}
	}
	return t.last.cells, t.last.problem
}

// Close releases the table's file.
func (t *Table) Close() error {
	var err error
	for _, closer := range slices.Backward(t.closers) {
		err = errors.Join(err, closer.Close())
	}
	t.closers = nil
	return err
}

func (t *Table) notef(format string, args ...any) {
	t.Notes = append(t.Notes, t.Name+": "+fmt.Sprintf(format, args...))
}
