package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"syscall"

	"github.com/robotsaudit/robotsaudit/internal/input"
	"github.com/robotsaudit/robotsaudit/internal/input/logs"
)

const (
	// maxRecord leaves room for a robots_text cell many times the size that counts.
	maxRecord = 16 << 20
	// sampleSize is how much of a file decides its shape.
	sampleSize = 64 << 10
)

var errRecordTooLong = fmt.Errorf("a record is longer than %d MiB: look for a quote or a tag that is never closed", maxRecord>>20)

// Open opens the table at path, or standard input for [input.Stdin].
func Open(path string, options Options) (*Table, error) {
	if input.IsURL(path) && options.OpenURL != nil {
		return openRemote(path, options)
	}
	return open(path, options, map[string]bool{})
}

// open is Open within a sitemap index, which must read no file twice.
func open(path string, options Options, visited map[string]bool) (*Table, error) {
	if options.Opening != nil {
		options.Opening(path)
	}
	content, err := input.OpenCounted(path, options.BytesRead)
	if errors.Is(err, syscall.EISDIR) {
		return nil, fmt.Errorf("%s is a folder, not a table: name the files in it, as in %s", path, filepath.Join(path, "*"))
	}
	if err != nil {
		return nil, err
	}
	return newTable(content, options, visited)
}

// New reads a table from content, which it closes. Files that the table refers
// to are looked for beside the content's name.
func New(content *input.Content, options Options) (*Table, error) {
	return newTable(content, options, map[string]bool{})
}

func newTable(content *input.Content, options Options, visited map[string]bool) (*Table, error) {
	t := &Table{Name: content.Name, options: options, addressColumn: -1, closers: []io.Closer{content}}
	if err := t.start(content, visited); err != nil {
		t.Close()
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return cmp.Or(t.member, t), nil
}

func (t *Table) start(content *input.Content, visited map[string]bool) error {
	switch content.Kind {
	case input.Zip:
		return t.startZip(content)
	case input.WARC, input.GzippedWARC:
		return errors.New("this is a web archive, not a table of URLs: give it with --robots or --sites")
	case input.Unreadable:
		return fmt.Errorf("this is %s: unpack it first", content.Format)
	case input.Document:
		if content.Format == input.Parquet && t.options.OpenParquet != nil {
			return t.startParquet(content)
		}
		return notATable(content.Format)
	}

	text := &textInput{text: t.decode(content)}
	if t.options.AnswersAtPauses && content.IsStream() {
		text.watchForPauses(content)
		t.closers, t.isStream = []io.Closer{text}, true
	}
	sample, err := text.peek(sampleSize, t.options.showsItsShape)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	t.isEmpty = err != nil && len(bytes.TrimSpace(sample)) == 0
	if bytes.IndexByte(sample[:min(len(sample), 8)], 0) >= 0 {
		return errors.New("line 1 is not UTF-8 text: if it is UTF-16 without a byte order mark, add --encoding utf-16le or utf-16be")
	}
	if bytes.HasPrefix(bytes.TrimSpace(sample), []byte("<")) && !bytes.Contains(sample[:min(len(sample), 12)], []byte("://")) {
		t.startSitemap(text, t.options.Encoding != nil, visited)
		return nil
	}
	switch {
	case t.options.agentList:
	case logs.Recognise(sample):
		return t.startLog(text, sample)
	case input.IsLog(string(sample)):
		return notATable(input.ServerLog + " in an unknown format")
	case looksLikeJSON(sample):
		return t.startJSON(text)
	}
	return t.startText(text, string(sample), err != nil)
}

// showsItsShape reports whether the start of a stream says enough to read the rest by.
func (o *Options) showsItsShape(start []byte) bool {
	if !endsLine(start) || logs.Recognise(start) { // a few lines do not show which field of a log is the header
		return false
	}
	if looksLikeJSON(start) {
		return true
	}
	_, l, err := o.chooseSeparator(string(start))
	if err != nil || len(l.rows) == 0 || !l.named && l.urlRows() == 0 {
		return false
	}
	// One line cannot tell "https://example.com/a,12" from a URL with a comma.
	return l.header.cells != nil || len(l.rows) > 1 || !bytes.ContainsAny(start, string(separators))
}

func notATable(format string) error {
	return fmt.Errorf("this is %s, which cannot be read as a table: save its URLs as .xlsx or CSV", format)
}
