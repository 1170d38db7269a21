package engine

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/engine/internal/ascii"
	"github.com/robotsaudit/robotsaudit/internal/bytescan"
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
	size := min(len(body), MaxSize)
	f := &File{body: body[:size], unread: body[size:]}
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

// marks are the bytes that can end or cut a line. Lines are short, so finding
// many marks at once is quicker than searching for each line's end.
var marks = bytescan.Of("\n\r#\x00")

func (f *File) parseLines() {
	body := f.body
	start, googleStart := firstLineStart(body)
	number := 1
	comment := len(body)                     // the line's first #, if it has one
	googleEnd := googleStart + googleMaxLine // where Google stops reading the line, at the latest

	var room bytescan.Offsets
	for scanned, isDone := 0, false; !isDone; {
		var found []uint32
		found, scanned = marks.Find(body, scanned, &room)
		isDone = scanned == len(body)
		if isDone {
			found = append(found, uint32(len(body))) // the last line ends here
		}
		for _, mark := range found {
			at := int(mark)
			next := at + 1
			if at < len(body) && body[at] != '\n' {
				switch body[at] {
				case '#':
					comment = min(comment, at)
				case 0:
					googleEnd = min(googleEnd, at)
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
			if f.sourceLines != nil {
				*f.sourceLines = append(*f.sourceLines, SourceLine{start, end, at, min(next, len(body))})
			}
			switch line := body[start:end]; {
			case end > googleEnd || start < googleStart:
				f.addCutLine(number, start, end, max(start, googleStart), min(end, googleEnd))
			case hasBareValue(line, len(usualDisallow)) && line[:len(usualDisallow)] == usualDisallow:
				f.add(Disallow, number, start, start+len(usualDisallow), end)
			case hasBareValue(line, len(usualUserAgent)) && line[:len(usualUserAgent)] == usualUserAgent:
				f.agentLines = append(f.agentLines, int32(len(f.entries)))
				f.add(UserAgent, number, start, start+len(usualUserAgent), end)
			case hasBareValue(line, len(usualAllow)) && line[:len(usualAllow)] == usualAllow:
				f.add(Allow, number, start, start+len(usualAllow), end)
			case start < end:
				f.addLine(number, start, end)
			}
			start = next
			comment = len(body)
			googleEnd = start + googleMaxLine
			number++
		}
	}
}

// Most lines of most files begin in one of these ways, and take a shortcut past addLine.
// Each is compared where it is a constant, which spares a call.
const (
	usualDisallow  = "Disallow: "
	usualUserAgent = "User-agent: "
	usualAllow     = "Allow: "
)

// hasBareValue reports whether a line goes on at an offset, with nothing to trim from there on.
func hasBareValue(line string, at int) bool {
	return len(line) > at && line[at] > ' ' && line[len(line)-1] > ' '
}

// addCutLine stores a line twice, because the readings see different bytes of it.
func (f *File) addCutLine(number, start, end, googleStart, googleEnd int) {
	whole := f.addLine(number, start, end)
	if whole != nil {
		whole.leniency |= uncut
	}
	cut := f.addLine(number, googleStart, googleEnd)
	if cut != nil {
		cut.leniency |= Cut
	}
	f.readingsDiffer = true
}

// addLine stores body[start:end], which holds no comment, unless it is blank.
func (f *File) addLine(number, start, end int) *entry {
	untrimmed := ascii.TrimRight(f.body[start:end])
	line := ascii.TrimLeft(untrimmed)
	if line == "" {
		return nil
	}
	end = start + len(untrimmed)
	kind, leniency, value := splitLine(line)
	e := f.add(kind, number, end-len(line), end-len(ascii.TrimLeft(value)), end)
	if leniency != 0 {
		e.leniency = leniency
		f.readingsDiffer = true
	}
	switch kind {
	case UserAgent:
		f.agentLines = append(f.agentLines, int32(len(f.entries)-1))
	case CrawlDelay, ContentSignal, ContentUsage:
		f.hasGroupValues = true
	}
	return e
}

// add sets the fields in place, which is faster than copying in a literal.
func (f *File) add(kind Kind, number, start, value, end int) *entry {
	f.entries = append(f.entries, entry{})
	e := &f.entries[len(f.entries)-1]
	e.start, e.value, e.end, e.number = uint32(start), uint32(value), uint32(end), uint32(number)
	e.kind = kind
	return e
}
