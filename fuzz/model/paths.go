package model

import (
	"strconv"
	"strings"
)

// Path returns the text of url that patterns are compared with.
func (c Crawler) Path(url string) string {
	path := c.PathAsGiven(url)
	if c.Normalises() {
		return normalisePath(path)
	}
	return path
}

// Normalises reports whether the dialect treats equivalent spellings as one.
func (c Crawler) Normalises() bool { return c.Dialect == Auto || c.Dialect == RFC9309 }

// PathAsGiven returns url's path and query. It takes url to be well formed.
func (c Crawler) PathAsGiven(url string) string {
	rest, _, _ := strings.Cut(url, "#")
	afterHost := "/?"
	if c.Dialect == Google {
		rest = strings.TrimPrefix(rest, "//")
		afterHost = "/?;"
	}
	if scheme, after, found := strings.Cut(rest, "://"); found && !strings.ContainsAny(scheme, afterHost) {
		rest = after
	}
	start := strings.IndexAny(rest, afterHost)
	switch {
	case start < 0:
		return "/"
	case rest[start] != '/':
		return "/" + rest[start:]
	}
	return rest[start:]
}

// normalisePath gives a URL's path and query their one spelling.
func normalisePath(path string) string {
	return respell(path, IsUnreserved, func(b byte) bool { return b <= ' ' || b >= 0x7F || b == '*' || b == '$' })
}

// NormalisePattern gives a rule's value its one spelling.
func NormalisePattern(value string) string {
	value, anchored := strings.CutSuffix(value, "$")
	pattern := respell(value, IsUnreserved, func(b byte) bool { return b >= 0x80 || b == '$' })
	if anchored {
		return pattern + "$"
	}
	return pattern
}

func googlePattern(value string) string {
	return respell(value, func(byte) bool { return false }, func(b byte) bool { return b >= 0x80 })
}

// respell decodes and escapes the bytes chosen, in one pass, and gives every
// escape upper-case hex.
func respell(text string, decodes, escapes func(byte) bool) string {
	out := make([]byte, 0, 64)
	for i := 0; i < len(text); i++ {
		b, escape := text[i], escapes(text[i])
		if decoded, found := EscapeAt(text, i); found {
			b, escape = decoded, !decodes(decoded)
			i += 2
		}
		if escape {
			out = append(out, Escape(b)...)
		} else {
			out = append(out, b)
		}
	}
	return string(out)
}

// EscapeAt decodes the percent escape that starts at text[i], if one does.
func EscapeAt(text string, i int) (decoded byte, found bool) {
	if text[i] != '%' || i+3 > len(text) {
		return 0, false
	}
	value, err := strconv.ParseUint(text[i+1:i+3], 16, 8)
	return byte(value), err == nil
}

// Escape writes b as a percent escape with upper-case hex.
func Escape(b byte) string {
	const hex = "0123456789ABCDEF"
	return string([]byte{'%', hex[b/16], hex[b%16]})
}

// IsUnreserved reports whether b means the same escaped or not.
func IsUnreserved(b byte) bool { return isNameByte(b) || b == '.' || b == '~' }
