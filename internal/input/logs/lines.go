package logs

import "github.com/robotsaudit/robotsaudit/internal/bytescan"

// A line is a line of a log, with the offsets of the bytes that part its fields.
type line struct {
	text  []byte
	marks []uint32
}

// A lineScanner finds line ends and marks in one pass, which is quicker than a search for each.
type lineScanner struct {
	table *bytescan.Table
	room  bytescan.Offsets

	block   []byte
	start   uint32   // of the next line
	pending []uint32 // offsets that were found and not yet used
	scanned int
	line    line
}

// newLineScanner takes the bytes that are marks. A quote is none after a backslash.
func newLineScanner(marks string) *lineScanner { return &lineScanner{table: bytescan.Of("\n" + marks)} }

func (s *lineScanner) reset(block []byte) { s.block, s.start, s.pending, s.scanned = block, 0, nil, 0 }

// all yields the block's lines. Each step reuses the line.
func (s *lineScanner) all(yield func(*line) bool) {
	for {
		l := s.next()
		if l == nil || !yield(l) {
			return
		}
	}
}

// next returns nil at the end of the block.
func (s *lineScanner) next() *line {
	block, start, marks := s.block, s.start, s.line.marks[:0]
	for {
		for i, at := range s.pending {
			switch c := block[at]; {
			case c == '\n':
				s.pending = s.pending[i+1:]
				return s.endLine(at, marks)
			case at == 0 || block[at-1] != '\\' || c != '"' || !isEscaped(block, at):
				marks = append(marks, at-start)
			}
		}
		if s.scanned == len(block) {
			break
		}
		s.pending, s.scanned = s.table.FindBytes(block, s.scanned, &s.room)
	}
	s.pending = nil
	if int(start) >= len(block) {
		return nil
	}
	return s.endLine(uint32(len(block)), marks)
}

// withoutBlankEnd leaves a tab, which may stand before an empty field.
func withoutBlankEnd(text []byte) []byte {
	for len(text) > 0 && text[len(text)-1] <= ' ' && text[len(text)-1] != '\t' {
		text = text[:len(text)-1]
	}
	return text
}

func (s *lineScanner) endLine(end uint32, marks []uint32) *line {
	text := withoutBlankEnd(s.block[s.start:end])
	for len(marks) > 0 && int(marks[len(marks)-1]) >= len(text) {
		marks = marks[:len(marks)-1]
	}
	s.start, s.line.text, s.line.marks = end+1, text, marks
	return &s.line
}

func isEscaped(text []byte, at uint32) bool {
	first := at
	for first > 0 && text[first-1] == '\\' {
		first--
	}
	return (at-first)%2 == 1
}

// quotedField returns the field between the quotes 2n and 2n+1. It fails for a quote
// in the middle of a word, which a server should have escaped.
func quotedField(text []byte, quotes []uint32, n int) ([]byte, error) {
	switch {
	case len(quotes) <= 2*n && len(quotes)%2 == 0:
		return nil, errNoHeaderField
	case len(quotes) <= 2*n+1:
		return nil, errCutShort
	}
	start, end := int(quotes[2*n]), int(quotes[2*n+1])
	if end+1 < len(text) && text[end+1] > ' ' {
		return nil, errStrayQuote
	}
	return text[start+1 : end], nil
}

// column returns the text between two marks, or nil for the column -1.
func (l *line) column(n int) []byte {
	if n < 0 {
		return nil
	}
	start, end := 0, len(l.text)
	if n > 0 {
		start = int(l.marks[n-1]) + 1
	}
	if n < len(l.marks) {
		end = int(l.marks[n])
	}
	return l.text[start:end]
}
