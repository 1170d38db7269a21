package engine

import "strings"

// nameInHeader finds the crawler in a User-Agent header: the first known name
// outside a link, else the product after "compatible;", else the first product.
func nameInHeader(header string) string {
	const marker = "compatible;"
	afterMarker := ""
	for rest := header; rest != ""; {
		if startsLink(rest) {
			rest = rest[lengthBefore(rest, " \t;()"):]
			continue
		}
		if name := knownNameAt(rest); name != "" {
			return name
		}
		if afterMarker == "" && hasPrefixFold(rest, marker) {
			afterMarker = firstProduct(rest[len(marker):])
		}
		rest = rest[max(1, len(Strict.Token(rest))):]
	}
	if afterMarker != "" {
		return afterMarker
	}
	return firstProduct(header)
}

func startsLink(s string) bool {
	return hasPrefixFold(s, "http://") || hasPrefixFold(s, "https://") || hasPrefixFold(s, "www.")
}

func knownNameAt(s string) string {
	for i := range crawlers {
		if name := crawlers[i].Name; beginsWithName(s, name) {
			return name
		}
	}
	return ""
}

// beginsWithName reports whether s begins with all of name and no more of a name.
func beginsWithName(s, name string) bool {
	return hasPrefixFold(s, name) && (len(s) == len(name) || !isNameByte(s[len(name)]))
}

func firstProduct(s string) string {
	s = strings.TrimLeft(s, " \t(")
	return s[:lengthBefore(s, "/ \t;,()")]
}

// lengthBefore returns the length of s up to the first of the stop bytes.
func lengthBefore(s, stops string) int {
	if i := strings.IndexAny(s, stops); i >= 0 {
		return i
	}
	return len(s)
}
