package engine

import "strings"

// robots.txt is bytes, not Unicode: package strings would fold the Kelvin sign
// to k and trim a no-break space, and no crawler does either.

func lower(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c | 0x20
	}
	return c
}

func equalFold(a, b string) bool { return len(a) == len(b) && hasPrefixFold(a, b) }

func hasPrefixFold(s, prefix string) bool {
	if len(s) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if s[i] != prefix[i] && lower(s[i]) != lower(prefix[i]) {
			return false
		}
	}
	return true
}

func isSpace(c byte) bool  { return c == ' ' || c-'\t' <= '\r'-'\t' }
func isLetter(c byte) bool { return (c|0x20)-'a' <= 'z'-'a' }
func isDigit(c byte) bool  { return c-'0' <= 9 }
func isHex(c byte) bool    { return isDigit(c) || (c|0x20)-'a' <= 'f'-'a' }

// isNameByte reports whether c can continue a crawler's name.
func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '-' }

func trimLeft(s string) string {
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	return s
}

func trimRight(s string) string {
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// word returns the first eight bytes of s, in one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// indexFrom returns len(s) when no c follows start.
func indexFrom(s string, start int, c byte) int {
	if i := strings.IndexByte(s[start:], c); i >= 0 {
		return start + i
	}
	return len(s)
}
