package generate

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/fuzz/model"
)

// The alphabet is small, so that rules overlap and wildcards have several ways to match.
var (
	plainPieces       = []string{"a", "a", "b", "b", "ab", "/", "/", "c", "A", "shop"}
	punctuationPieces = []string{".", ".php", "?", "?", "?a=b", "&", ";", ":", "+", "(", "[", "|", "\\", "^", "\"", "-", "//", "/./", "/../"}
	escapePieces      = []string{
		"~", "%7E", "%61", "%2F", "%2f", "%3F", "%3A", "%2A", "%24", "%23", "%25", "%20", "%2561", "%0A",
		"é", "%C3%A9", "%c3%a9", "ツ", "%E9", "%", "%2", "%zz",
	}
	oddPieces = []string{" ", " ", "\t", "$", "\xE9", "\x00", "\x7F", "\x1C", "\u00A0"}
)

func (d *dice) piece() string {
	switch {
	case d.odd(escapes, 3):
		return pick(d, escapePieces...)
	case d.odd(punctuation, 3):
		return pick(d, punctuationPieces...)
	case d.odd(oddPatterns, 6):
		return pick(d, oddPieces...)
	}
	return pick(d, plainPieces...)
}

func (d *dice) theme() []string {
	length := 1 + d.IntN(5)
	if d.oneIn(100) {
		length = 10 + d.IntN(70)
	}
	theme := append(make([]string, 0, length+2), "/")
	for range length {
		theme = append(theme, d.piece())
	}
	if d.odd(indexPages, 2) {
		theme = append(theme[:d.IntN(len(theme))], pick(d, "/index.html", "/index.htm", "/index.php"))
	}
	if d.odd(oddURLs, 12) {
		theme = []string{"/", "robots", ".txt"}
	}
	return theme
}

// pattern cuts a rule from the theme. Most match it; some just miss.
func (d *dice) pattern(theme []string) string {
	pieces := slices.Clone(theme[:max(1+d.IntN(len(theme)), 1+d.IntN(len(theme)))])
	if d.oneIn(6) {
		pieces = slices.Insert(pieces, 1+d.IntN(len(pieces)), d.piece())
	}
	for d.odd(wildcards, 2) {
		start := min(1+d.IntN(len(pieces)), len(pieces))
		if d.oneIn(8) {
			start = 0
		}
		pieces = slices.Replace(pieces, start, min(len(pieces), start+d.IntN(3)), "*")
	}
	if pieces[0] != "*" && pieces[0] != "" && d.odd(oddPatterns, 5) {
		pieces[0] = pick(d, "", "", "https://example.com") + pieces[0][1:]
	}
	if d.odd(anchors, 3) {
		pieces = append(pieces, "$")
	}
	return d.respell(strings.Join(pieces, ""))
}

// rival returns a pattern of equal or nearly equal length.
func (d *dice) rival(pattern string) string {
	switch {
	case len(pattern) < 2:
		return pattern
	case d.odd(wildcards, 3):
		at := 1 + d.IntN(len(pattern))
		return pattern[:at] + "*" + pattern[min(len(pattern), at+d.IntN(2)):]
	case d.odd(anchors, 3):
		return pattern + "$"
	case d.oneIn(3):
		return pattern[:len(pattern)-1]
	}
	return d.respell(pattern)
}

// respell escapes and decodes bytes at random. Whether that keeps the meaning
// depends on the byte, which is the boundary to probe.
func (d *dice) respell(text string) string {
	if !d.odd(escapes, 2) {
		return text
	}
	out := make([]byte, 0, len(text)+8)
	for i := 0; i < len(text); i++ {
		decoded, isEscape := model.EscapeAt(text, i)
		switch {
		case isEscape:
			spelling := pick(d, text[i:i+3], d.recase(text[i:i+3]), string([]byte{decoded}))
			out = append(out, spelling...)
			i += 2
		case i > 0 && d.oneIn(5):
			out = append(out, d.recase(model.Escape(text[i]))...)
		default:
			out = append(out, text[i])
		}
	}
	return string(out)
}
