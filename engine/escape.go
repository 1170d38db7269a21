package engine

import "strings"

// An escaper rewrites a pattern or a path into the spelling that is compared.
// Every escaper gives escapes upper-case hex and escapes bytes from 0x80 up.
type escaper struct {
	special          [256]uint8 // 1 for each byte that may be rewritten
	decodeUnreserved bool
}

var (
	googlePattern = newEscaper("", false)
	normalPattern = newEscaper("$", true)
	normalURL     = newEscaper(controlBytes+" *$", true)
)

const controlBytes = "\x00\x01\x02\x03\x04\x05\x06\a\b\t\n\v\f\r\x0e\x0f" +
	"\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x7f"

func newEscaper(alsoEscaped string, decodeUnreserved bool) *escaper {
	e := &escaper{decodeUnreserved: decodeUnreserved}
	for c := 0x80; c <= 0xff; c++ {
		e.special[c] = 1
	}
	for _, c := range []byte(alsoEscaped + "%") {
		e.special[c] = 1
	}
	return e
}

// rewrite returns s itself when nothing in it changes. A nil escaper changes nothing.
func (e *escaper) rewrite(s string) string {
	if e == nil || !e.mayRewrite(s) {
		return s
	}
	var scratch [256]byte
	if out := e.appendRewritten(scratch[:0], s); string(out) != s {
		return string(out)
	}
	return s
}

// mayRewrite is on the path of every rule and URL, so it takes eight bytes a step.
func (e *escaper) mayRewrite(s string) bool {
	t := &e.special
	var found uint8
	if len(s) < 8 {
		for i := range len(s) {
			found |= t[s[i]]
		}
		return found != 0
	}
	for rest := s; ; rest = rest[8:] {
		if len(rest) < 8 {
			rest = s[len(s)-8:]
		}
		found |= t[rest[0]] | t[rest[1]] | t[rest[2]] | t[rest[3]] | t[rest[4]] | t[rest[5]] | t[rest[6]] | t[rest[7]]
		if len(rest) == 8 {
			return found != 0
		}
	}
}

func (e *escaper) appendRewritten(out []byte, s string) []byte {
	const hex = "0123456789ABCDEF"
	for i := 0; i < len(s); i++ {
		c := s[i]
		escape := e.special[c] != 0
		if c == '%' {
			escape = i+2 < len(s) && isHex(s[i+1]) && isHex(s[i+2])
			if escape {
				c = unhex(s[i+1])<<4 | unhex(s[i+2])
				escape = !e.decodeUnreserved || !isUnreserved(c)
				i += 2
			}
		}
		if escape {
			out = append(out, '%', hex[c>>4], hex[c&15])
		} else {
			out = append(out, c)
		}
	}
	return out
}

// rewritePattern keeps a final $, which anchors, apart from the bytes to match.
func (e *escaper) rewritePattern(value string) (pattern string, anchored bool) {
	value, anchored = strings.CutSuffix(value, "$")
	return e.rewrite(value), anchored
}

func isUnreserved(c byte) bool { return isNameByte(c) || c == '.' || c == '~' }

func unhex(c byte) byte {
	if isDigit(c) {
		return c - '0'
	}
	return (c | 0x20) - 'a' + 10
}
