package lint

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/robotsaudit/robotsaudit/engine"
)

// Hints explains what may surprise in a verdict: a rule that misses the URL
// only by letter case, and a deciding rule that ends inside one of its words.
func Hints(file *engine.File, a engine.Agent, u engine.URL) []string {
	m := file.Matcher(a)
	v := m.Match(u)
	if v.Reason != engine.ReasonRule && v.Reason != engine.ReasonNoMatch {
		return nil
	}
	var hints []string

	// Lower case changes no line's number and no key's meaning.
	lowerURL, _ := a.Dialect().ParseURL(lowerASCII(u.String())) // it parsed in its own case
	if lower := engine.Parse(lowerASCII(file.Body())).Verdict(a, lowerURL); lower.Line != v.Line {
		for line := range file.Lines(a.Reading()) {
			if line.Number == lower.Line {
				hints = append(hints, fmt.Sprintf("line %d, %s, misses this URL only by letter case, which matters in paths", line.Number, quote(line.Text)))
			}
		}
	}

	for _, rule := range m.Rules() {
		if rule.Line == v.Line && !rule.Anchored && endsMidWord(rule.Pattern, u.Path()) && !strings.HasSuffix(rule.Text, "*") {
			hints = append(hints, fmt.Sprintf("line %d, %s, is a prefix and catches this URL in the middle of a word: "+
				"end it with / for a folder, or with $ for one page", rule.Line, quote(rule.Text)))
		}
	}
	return hints
}

// endsMidWord reports whether a word goes on wherever the pattern's last piece stands in path.
func endsMidWord(pattern, path string) bool {
	isWordByte := func(c byte) bool {
		return c < 0x80 && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))) || c == '-' || c == '_'
	}
	last := pattern[strings.LastIndexByte(pattern, '*')+1:]
	at := strings.LastIndex(path, last)
	if last == pattern {
		at = 0
	}
	end := at + len(last)
	return last != "" && at >= 0 && end < len(path) && isWordByte(last[len(last)-1]) && isWordByte(path[end])
}

// lowerASCII leaves other bytes alone, where strings.ToLower would replace invalid ones.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}
