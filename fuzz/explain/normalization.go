package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/fuzz/generate"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// urlRewrites take the URL down to its path, and settle bytes that have no
// place in a rule.
var urlRewrites = []rewrite{
	{Cause{Normalization, "fragment", ruleLines, "the URL's fragment is dropped"}, func(v *view) subject.Case {
		url, _, _ := strings.Cut(v.URL, "#")
		return v.withURL(url)
	}},
	{Cause{Normalization, "empty-path", ruleLines, "the URL's empty path is written /"}, func(v *view) subject.Case {
		if strings.HasSuffix(v.URL, v.path) {
			return v.Case
		}
		return v.withURL(strings.TrimSuffix(v.URL, v.path[1:]) + v.path)
	}},
	{Cause{Normalization, "origin", ruleLines, "the URL is on " + generate.Origin},
		func(v *view) subject.Case { return v.withURL(generate.Origin + v.path) }},
	{Cause{Normalization, "space-in-url", open, "spaces and control bytes in the URL are escaped"}, inURL(escaping(isSpaceOrControl))},
	// A parser that escapes the space sees the new letter. One that cuts the value there does not.
	{Cause{Normalization, "space-in-rule", open, "a letter follows each space or control byte in a rule, so that no spelling of it matches"},
		func(v *view) subject.Case {
			return v.editPaths(replacing(isSpaceOrControl, func(b byte) string { return string(rune(b)) + v.unusedLetter() }), nil)
		}},
	{Cause{Syntax, "value-with-space", open, "each space or tab inside a rule becomes a letter"},
		func(v *view) subject.Case { return v.renameAny(" \t") }},
	{Cause{Syntax, "value-with-control", open, "each control byte inside a rule becomes a letter"}, renaming(isSpaceOrControl)},
	{Cause{Normalization, "stray-percent", open, "each % that starts no escape becomes a letter"}, renaming(func(text string, i int) bool {
		_, isEscape := model.EscapeAt(text, i)
		return text[i] == '%' && !isEscape
	})},
}

// respellings give both sides their one spelling.
var respellings = []rewrite{
	{Cause{Normalization, "hex-case-in-rule", ruleLines, "escapes in rules have upper-case hex"}, inRules(upperHex)},
	{Cause{Normalization, "hex-case-in-url", ruleLines, "escapes in the URL have upper-case hex"}, inURL(upperHex)},
	{Cause{Normalization, "escaped-unreserved-in-rule", ruleLines, "unreserved characters in rules are not escaped"}, inRules(decodeUnreserved)},
	{Cause{Normalization, "escaped-unreserved-in-url", ruleLines, "unreserved characters in the URL are not escaped"}, inURL(decodeUnreserved)},
	{Cause{Normalization, "invalid-utf8-in-rule", open, "bytes in rules that are not UTF-8 are escaped"}, inRules(escapeInvalid)},
	{Cause{Normalization, "non-ascii-in-rule", ruleLines, "bytes beyond ASCII in rules are escaped"}, inRules(escaping(isHigh))},
	{Cause{Normalization, "non-ascii-in-url", ruleLines, "bytes beyond ASCII in the URL are escaped"}, inURL(escaping(isHigh))},
	{Cause{Normalization, "inner-dollar", open, "a $ that does not end its rule is written %24"}, inRules(escaping(isInnerDollar))},
	{Cause{Normalization, "star-in-url", specialCharacters, "a * in the URL is written %2A"}, inURL(replaceAll("*", "%2A"))},
	{Cause{Normalization, "dollar-in-url", specialCharacters, "a $ in the URL is written %24"}, inURL(replaceAll("$", "%24"))},
}

// spellingLength is the cause when a respelling helps, yet the reference
// matches either spelling.
var spellingLength = Cause{Precedence, "length-as-spelled", open, "the competing rules are in their normal spelling"}

// escapeRewrites turn the escapes that must stay into plain text.
var escapeRewrites = []rewrite{
	{Cause{Matching, "anchor-matches-dollar", specialCharacters, "the $ in the URL becomes a letter, and the rule's anchor stays"},
		func(v *view) subject.Case {
			if !v.hasRule(isAnchored) {
				return v.Case
			}
			return v.editPaths(nil, replaceAll("%24", v.unusedLetter()+"24"))
		}},
	{Cause{Normalization, "escaped-slash", ruleLines, "%2F becomes plain text on both sides"}, renamingEscapes(oneOf("/"))},
	{Cause{Normalization, "escaped-star", specialCharacters, "%2A becomes plain text on both sides"}, renamingEscapes(oneOf("*"))},
	{Cause{Normalization, "escaped-dollar", specialCharacters, "%24 becomes plain text on both sides"}, renamingEscapes(oneOf("$"))},
	{Cause{Normalization, "escaped-percent", ruleLines, "%25 becomes plain text on both sides"}, renamingEscapes(oneOf("%"))},
	{Cause{Normalization, "escaped-reserved", ruleLines, "escapes of reserved characters become plain text on both sides"},
		renamingEscapes(oneOf(":?#[]@!&'()+,;="))},
	{Cause{Normalization, "escaped-non-ascii", ruleLines, "escapes of bytes beyond ASCII become plain text on both sides"},
		renamingEscapes(func(b byte) bool { return b >= utf8.RuneSelf })},
	{Cause{Normalization, "other-escape", ruleLines, "every remaining % becomes a letter on both sides"},
		func(v *view) subject.Case { return v.renameAny("%") }},
	// This follows the escapes, or a parser that decodes %3A would seem to trip over the colon.
	{Cause{Syntax, "value-with-colon", formalSyntax, "each colon inside a rule becomes a letter, in the URL too"}, func(v *view) subject.Case {
		if !v.hasRule(containing(":")) {
			return v.Case
		}
		return v.renameAny(":")
	}},
}

func inRules(edit func(string) string) func(*view) subject.Case {
	return func(v *view) subject.Case { return v.editPaths(edit, nil) }
}

func inURL(edit func(string) string) func(*view) subject.Case {
	return func(v *view) subject.Case { return v.editPaths(nil, edit) }
}

func renamingEscapes(chosen func(decoded byte) bool) func(*view) subject.Case {
	return renaming(func(text string, i int) bool {
		decoded, isEscape := model.EscapeAt(text, i)
		return isEscape && chosen(decoded)
	})
}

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
	return editEscapes(text, func(decoded byte, escape string) string {
		if model.IsUnreserved(decoded) {
			return string(rune(decoded))
		}
		return escape
	})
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
