package engine

import "strings"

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
	f.parseLines()
	return f
}

func (f *File) parseLines() {
	body := f.body
	f.entries = make([]entry, 0, strings.Count(body, "\n")+1)

	start, googleStart := 0, 0
	for googleStart < min(len(body), len(byteOrderMark)) && body[googleStart] == byteOrderMark[googleStart] {
		googleStart++
	}
	if googleStart == len(byteOrderMark) {
		start = googleStart
	}

	// Each of these is the next such byte, found again only once it is passed,
	// so a byte that the file lacks costs one search in all.
	lf, cr, comment, nul := -1, -1, -1, -1
	for number := 1; start < len(body); number++ {
		if lf < start {
			lf = indexFrom(body, start, '\n')
		}
		if cr < start {
			cr = indexFrom(body, start, '\r')
		}
		if comment < start {
			comment = indexFrom(body, start, '#')
		}
		if nul < start {
			nul = indexFrom(body, start, 0)
		}
		lineEnd := min(lf, cr)
		end := min(lineEnd, comment)
		googleEnd := min(end, nul, googleStart+googleMaxLine)
		if googleStart == start && googleEnd == end {
			f.addLine(number, start, end)
		} else {
			f.addCutLine(number, start, end, googleStart, googleEnd)
		}
		start = lineEnd + 1
		if cr+1 == lf {
			start = lf + 1
		}
		googleStart = start
	}
}

// indexFrom returns len(s) when no c follows start.
func indexFrom(s string, start int, c byte) int {
	if i := strings.IndexByte(s[start:], c); i >= 0 {
		return start + i
	}
	return len(s)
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
	body := f.body
	for start < end && isSpace(body[end-1]) {
		end--
	}
	if start == end {
		return nil
	}
	for isSpace(body[start]) {
		start++
	}
	kind, leniency, value := splitLine(body[start:end])
	for value += start; value < end && isSpace(body[value]); {
		value++
	}

	f.entries = append(f.entries, entry{})
	e := &f.entries[len(f.entries)-1]
	e.start, e.value, e.end, e.number = uint32(start), uint32(value), uint32(end), uint32(number)
	e.kinds, e.leniency = [2]Kind{kind, kind}, leniency
	if leniency != 0 && kind != Unknown {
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
