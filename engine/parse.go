package engine

import (
	"math/bits"
	"strings"
)

// MaxSize is how many bytes of a body count: the 500 KiB of RFC 9309.
const MaxSize = 500 << 10

// googleMaxLine is google/robotstxt's line buffer, eight times the 2,083 bytes
// of a browser's longest URL, less its terminator.
const googleMaxLine = 2083*8 - 1

const byteOrderMark = "\xef\xbb\xbf"

// Parse reads the body of a robots.txt that was fetched successfully. It never
// fails: what is no directive is ignored. The file keeps body, without copying it.
func Parse(body string) *File {
	f := &File{body: body[:min(len(body), MaxSize)], truncated: len(body) > MaxSize}
	f.agentLines = f.fewAgentLines[:0]
	f.entries = make([]entry, 0, strings.Count(f.body, "\n")+1)
	f.parseLines()
	return f
}

// firstLineStart skips a byte order mark. Google also skips the start of one.
func firstLineStart(body string) (strict, google int) {
	for google < min(len(body), len(byteOrderMark)) && body[google] == byteOrderMark[google] {
		google++
	}
	if google == len(byteOrderMark) {
		return google, google
	}
	return 0, google
}

func (f *File) parseLines() {
	body := f.body
	start, googleStart := firstLineStart(body)
	number, comment, nul := 1, len(body), len(body) // the line's first # and NUL, if it has any

	for block := 0; block <= len(body); block += blockSize {
		for marks := marksIn(body[block:]); marks != 0; marks &= marks - 1 {
			at := block + bits.TrailingZeros64(marks)
			next := at + 1
			if at < len(body) && body[at] != '\n' {
				switch body[at] {
				case '#':
					comment = min(comment, at)
				case 0:
					nul = min(nul, at)
				}
				if body[at] != '\r' {
					continue
				}
				if next < len(body) && body[next] == '\n' {
					next++
				}
			} else if at < start {
				continue // the LF of a CRLF
			}

			end := min(at, comment)
			switch googleEnd := min(end, nul, googleStart+googleMaxLine); {
			case googleStart != start || googleEnd != end:
				f.addCutLine(number, start, end, googleStart, googleEnd)
			case isUsualDisallow(body[start:end]):
				f.add(Disallow, number, start, start+len(usualDisallow), end)
			case start < end:
				f.addLine(number, start, end)
			}
			start, googleStart = next, next
			number, comment, nul = number+1, len(body), len(body)
		}
	}
}

// usualDisallow begins most lines of most files.
const usualDisallow = "Disallow: "

// isUsualDisallow is a shortcut past addLine, for a line with nothing to trim.
func isUsualDisallow(line string) bool {
	const n = len(usualDisallow)
	return len(line) > n && line[:n] == usualDisallow && line[n] > ' ' && line[len(line)-1] > ' '
}

// addCutLine stores a line twice, because the readings see different bytes of it.
func (f *File) addCutLine(number, start, end, googleStart, googleEnd int) {
	if e := f.addLine(number, start, end); e != nil {
		e.kinds[Lenient] = absent
	}
	if e := f.addLine(number, googleStart, googleEnd); e != nil {
		e.kinds[Strict] = absent
		e.leniency |= Cut
	}
	f.readingsDiffer = true
}

// addLine stores body[start:end], which holds no comment, unless it is blank.
func (f *File) addLine(number, start, end int) *entry {
	untrimmed := trimRight(f.body[start:end])
	line := trimLeft(untrimmed)
	if line == "" {
		return nil
	}
	end = start + len(untrimmed)
	kind, leniency, value := splitLine(line)
	e := f.add(kind, number, end-len(line), end-len(trimLeft(value)), end)
	if e.leniency = leniency; leniency != 0 {
		e.kinds[Strict] = Unknown
		f.readingsDiffer = true
	}
	switch kind {
	case UserAgent:
		f.agentLines = append(f.agentLines, int32(len(f.entries)-1))
	case CrawlDelay, ContentSignal:
		f.hasGroupValues = true
	}
	return e
}

// add sets the fields in place, which is faster than copying in a literal.
func (f *File) add(kind Kind, number, start, value, end int) *entry {
	f.entries = append(f.entries, entry{})
	e := &f.entries[len(f.entries)-1]
	e.start, e.value, e.end, e.number = uint32(start), uint32(value), uint32(end), uint32(number)
	e.kinds[Strict], e.kinds[Lenient] = kind, kind
	return e
}
