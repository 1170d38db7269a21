package generate

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/fuzz/model"
)

// A file is a robots.txt being written.
type file struct {
	*dice
	body []byte
	// theme is the path from which the rules are cut, so that they compete.
	theme           []string
	names, patterns []string
}

func (f *file) text() string { return string(f.body) }

func (d *dice) file() *file {
	f := &file{dice: d, body: make([]byte, 0, 256), theme: d.theme(), names: d.names()}
	f.patterns = append(make([]string, 0, 16), strings.Join(f.theme, ""))
	if d.odd(byteOrderMark, 2) {
		f.write(pick(d, model.BOM, model.BOM, model.BOM, model.BOM[:1], model.BOM[:2], model.BOM+model.BOM))
	}
	if d.odd(strayRules, 2) {
		f.rule()
	}
	groups := pick(d, 1, 1, 1, 2, 2, 3)
	if d.isCrowded {
		groups = 10 + d.IntN(40)
	}
	for range groups {
		f.group()
	}
	if d.Wide && d.oneIn(2000) {
		f.straddleSizeLimit()
	}
	if d.odd(lineEnds, 3) {
		f.body = []byte(strings.TrimRight(f.text(), "\r\n"))
	}
	return f
}

func (f *file) group() {
	for range pick(f.dice, 1, 1, 1, 1, 2, 3) {
		f.filler()
		f.line(f.key("User-agent", "useragent", "User agent", "User-agents", "User_agent"), f.agentValue(f.names))
	}
	rules := pick(f.dice, 1, 1, 2, 2, 2, 3, 4)
	switch {
	case f.odd(emptyRules, 5):
		rules = 0
	case f.oneIn(150):
		// Enough for a parser to switch to its indexes.
		rules = 8 + f.IntN(120)
	}
	for range rules {
		f.filler()
		f.rule()
	}
}

func (f *file) rule() {
	pattern := f.pattern(f.theme)
	if len(f.patterns) > 1 && f.oneIn(4) {
		pattern = f.rival(pick(f.dice, f.patterns...))
	}
	if f.odd(emptyRules, 3) {
		pattern = ""
	}
	f.patterns = append(f.patterns, pattern)
	if f.IntN(5) < 2 {
		f.line(f.key("Allow", "Allowed", "Alow"), pattern)
	} else {
		f.line(f.key("Disallow", "Dissallow", "Dissalow", "Disalow", "Diasllow", "Disallaw", "Disallowed", "Dis allow"), pattern)
	}
}

func (f *file) key(key string, misspellings ...string) string {
	if f.odd(brokenKeys, 5) {
		key = pick(f.dice, misspellings...)
	}
	if f.odd(keyCase, 2) {
		key = f.recase(key)
	}
	return key
}

// filler writes lines that must not change any verdict.
func (f *file) filler() {
	if f.odd(blankLines, 3) {
		f.write(f.pad(""))
		f.endLine()
	}
	if f.odd(comments, 4) {
		f.write(f.pad(""), f.comment())
		f.endLine()
	}
	if f.odd(records, 3) {
		record := pick(f.dice, otherRecords...)
		f.line(record[0], pick(f.dice, record[1:]...))
	}
	if f.odd(brokenKeys, 8) {
		f.write(pick(f.dice, "<html>", "Disallow", "Disallow /a /b", ": /", "see also Disallow: /", "\x00", "\xFF\xFE"))
		f.endLine()
	}
}

// otherRecords are keys with the values that each may take.
var otherRecords = [][]string{
	{"Crawl-delay", "1", "10", "0.5"},
	{"Crawl-delay", "soon", "-1", "", "1,5"},
	{"Sitemap", "https://example.com/sitemap.xml", ""},
	{"Host", "example.com"},
	{"Request-rate", "1/5", "fast"},
	{"Content-Signal", "search=yes, ai-train=no"},
	{"Noindex", "/", "/a"},
	{"Note", "x", "not Disallow: /", "not User-agent: *"},
}

func (f *file) comment() string {
	return "#" + pick(f.dice, "", " note", " Disallow: /", "Allow: /", " User-agent: *", " a # b", " caf\xE9",
		"\u2028Disallow: /", "\fDisallow: /", "\u0085Disallow: /")
}

func (f *file) line(key, value string) {
	colon, gap := ":", f.pad(" ")
	if f.odd(brokenKeys, 8) {
		colon = pick(f.dice, "", "", ";", "::", "=")
	}
	f.write(f.pad(""), key, f.pad(""), colon, gap)
	if f.Wide && f.oneIn(4000) {
		f.padTo(f.lineStart() + model.MaxGoogleLine - f.IntN(len(value)+2))
	}
	f.write(value, f.pad(""))
	if f.odd(comments, 4) {
		f.write(pick(f.dice, "", " "), f.comment())
	}
	f.endLine()
}

func (f *file) pad(usual string) string {
	if f.odd(padding, 5) {
		return pick(f.dice, "", "", " ", " ", "  ", "\t", "\t", "\v", "\f")
	}
	return usual
}

func (f *file) endLine() {
	if f.odd(lineEnds, 2) {
		f.write(pick(f.dice, "\r", "\r\n", "\r\n", "\n\r", "\r\r\n"))
	} else {
		f.write("\n")
	}
}

// straddleSizeLimit adds a rule that the size limit cuts, or only just spares.
func (f *file) straddleSizeLimit() {
	f.padTo(model.MaxFile - f.IntN(24))
	f.rule()
	f.rule()
}

func (f *file) lineStart() int { return strings.LastIndexAny(f.text(), "\r\n") + 1 }

func (f *file) padTo(size int) { f.write(strings.Repeat(" ", max(0, size-len(f.body)))) }

func (f *file) write(parts ...string) {
	for _, part := range parts {
		f.body = append(f.body, part...)
	}
}
