package model

import "strings"

const (
	// BOM is the UTF-8 byte order mark.
	BOM = "\xEF\xBB\xBF"
	// Space holds the bytes trimmed from keys and values.
	Space = " \t\v\f"
	// MaxFile is the number of bytes of a file that count.
	MaxFile = 512_000
	// MaxGoogleLine is the number of bytes of a line that Google reads.
	MaxGoogleLine = 16_663
)

// Kind says what a line does.
type Kind int

// The kinds of line. Only the last three can change a verdict.
const (
	Other Kind = iota
	UserAgent
	Allow
	Disallow
)

// String returns the usual key of a line of this kind, or "" for Other.
func (k Kind) String() string { return [...]string{"", "User-agent", "Allow", "Disallow"}[k] }

// Line is one line of a file.
type Line struct {
	Number int
	// Text is the line as written and End what ended it.
	Text, End  string
	Kind       Kind
	Key, Value string
}

// IsRule reports whether the line is an Allow or a Disallow.
func (l Line) IsRule() bool { return l.Kind == Allow || l.Kind == Disallow }

// Mark returns the byte order mark, or part of one, that the crawler skips.
func (c Crawler) Mark(body string) string {
	marks := []string{BOM}
	if c.GooglesWay {
		marks = []string{BOM, BOM[:2], BOM[:1]}
	}
	for _, mark := range marks {
		if strings.HasPrefix(body, mark) {
			return mark
		}
	}
	return ""
}

// Lines splits body as the crawler does.
func (c Crawler) Lines(body string) []Line {
	body = body[len(c.Mark(body)):min(len(body), MaxFile)]
	lines := make([]Line, 0, strings.Count(body, "\n")+1)
	for body != "" {
		length := 0
		for length < len(body) && body[length] != '\r' && body[length] != '\n' {
			length++
		}
		line := Line{Number: len(lines) + 1, Text: body[:length], End: body[length:min(length+1, len(body))]}
		if strings.HasPrefix(body[length:], "\r\n") {
			line.End = "\r\n"
		}
		body = body[length+len(line.End):]
		line.Key, line.Value = c.keyAndValue(line.Text)
		line.Kind = c.kindOf(Lower(line.Key))
		lines = append(lines, line)
	}
	return lines
}

// ReadByGoogle returns as much of a line as Google reads.
func ReadByGoogle(text string) string {
	text, _, _ = strings.Cut(text[:min(len(text), MaxGoogleLine)], "\x00")
	return text
}

func (c Crawler) keyAndValue(text string) (key, value string) {
	if c.GooglesWay {
		text = ReadByGoogle(text)
	}
	text, _, _ = strings.Cut(text, "#")
	text = strings.Trim(text, Space)
	if key, value, found := strings.Cut(text, ":"); found {
		return strings.Trim(key, Space), strings.Trim(value, Space)
	}
	if c.GooglesWay {
		words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' })
		if len(words) == 2 {
			return strings.Trim(words[0], Space), strings.Trim(words[1], Space)
		}
	}
	return "", ""
}

var keys = []struct {
	spelling string
	kind     Kind
	strict   bool
}{
	{"user-agent", UserAgent, true},
	{"allow", Allow, true},
	{"disallow", Disallow, true},
	{"useragent", UserAgent, false},
	{"user agent", UserAgent, false},
	{"dissallow", Disallow, false},
	{"dissalow", Disallow, false},
	{"disalow", Disallow, false},
	{"diasllow", Disallow, false},
	{"disallaw", Disallow, false},
}

func (c Crawler) kindOf(key string) Kind {
	for _, known := range keys {
		if known.strict && key == known.spelling || c.GooglesWay && strings.HasPrefix(key, known.spelling) {
			return known.kind
		}
	}
	return Other
}
