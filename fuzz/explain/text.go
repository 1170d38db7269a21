package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/fuzz/model"
)

func oneOf(bytes string) func(byte) bool {
	return func(b byte) bool { return strings.IndexByte(bytes, b) >= 0 }
}

func containing(part string) func(string) bool {
	return func(text string) bool { return strings.Contains(text, part) }
}

func replaceAll(old, replacement string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, replacement) }
}

func isAnchored(pattern string) bool           { return strings.HasSuffix(pattern, "$") }
func isSpaceOrControl(text string, i int) bool { return text[i] <= ' ' || text[i] == 0x7F }
func isHigh(text string, i int) bool           { return text[i] >= utf8.RuneSelf }
func isInnerDollar(text string, i int) bool    { return text[i] == '$' && i < len(text)-1 }

func isStrayPercent(text string, i int) bool {
	_, isEscape := model.EscapeAt(text, i)
	return text[i] == '%' && !isEscape
}

func withoutFragment(url string) string {
	url, _, _ = strings.Cut(url, "#")
	return url
}

func replacing(chosen func(text string, i int) bool, replacement func(byte) string) func(string) string {
	return func(text string) string {
		var out []byte
		for i := range len(text) {
			if chosen(text, i) {
				out = append(out, replacement(text[i])...)
			} else {
				out = append(out, text[i])
			}
		}
		return string(out)
	}
}

func escaping(chosen func(text string, i int) bool) func(string) string {
	return replacing(chosen, model.Escape)
}

func escapeInvalid(text string) string {
	characters := strings.Split(text, "")
	for i, character := range characters {
		if !utf8.ValidString(character) {
			characters[i] = model.Escape(character[0])
		}
	}
	return strings.Join(characters, "")
}

func upperHex(text string) string {
	return editEscapes(text, func(_ byte, escape string) string { return strings.ToUpper(escape) })
}

func decodeUnreserved(text string) string {
	decoded := editEscapes(text, func(b byte, escape string) string {
		if model.IsUnreserved(b) {
			return string(rune(b))
		}
		return escape
	})
	// "%2%41" must not become the escape "%2A".
	if countStrayPercents(decoded) != countStrayPercents(text) {
		return text
	}
	return decoded
}

func countStrayPercents(text string) int {
	return strings.Count(editEscapes(text, func(byte, string) string { return "" }), "%")
}

func editEscapes(text string, edit func(decoded byte, escape string) string) string {
	var out []byte
	for i := 0; i < len(text); i++ {
		if decoded, isEscape := model.EscapeAt(text, i); isEscape {
			out = append(out, edit(decoded, text[i:i+3])...)
			i += 2
		} else {
			out = append(out, text[i])
		}
	}
	return string(out)
}
