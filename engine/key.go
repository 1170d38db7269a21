package engine

import "strings"

// keys lists every spelling that Google reads when a key begins with it, with
// the kind's proper spelling first.
var keys = [...]struct {
	spelling string
	kind     Kind
	proper   bool // the strict reading accepts exactly this key
	prefix   bool // the lenient reading accepts any key that begins so
}{
	{"user-agent", UserAgent, true, true},
	{"allow", Allow, true, true},
	{"disallow", Disallow, true, true},
	{"sitemap", Sitemap, true, true},
	{"crawl-delay", CrawlDelay, true, false},
	{"content-signal", ContentSignal, true, false},
	{"useragent", UserAgent, false, true},
	{"user agent", UserAgent, false, true},
	{"dissallow", Disallow, false, true},
	{"dissalow", Disallow, false, true},
	{"disalow", Disallow, false, true},
	{"diasllow", Disallow, false, true},
	{"disallaw", Disallow, false, true},
	{"site-map", Sitemap, false, true},
}

// splitLine returns what a trimmed line is in the lenient reading, why the
// strict reading disagrees, and where the key and its separator end.
func splitLine(line string) (kind Kind, leniency Leniency, afterKey int) {
	// Most lines of most files begin so. Only letters fold to letters under this mask.
	if len(line) > 8 && line[8] == ':' && word(line)|0x2020202020202020 == word("disallow") {
		return Disallow, 0, 9
	}
	separator := strings.IndexByte(line, ':')
	if separator < 0 {
		separator = strings.IndexAny(line, " \t")
		if separator < 0 || strings.ContainsAny(strings.TrimLeft(line[separator:], " \t"), " \t") {
			return Unknown, 0, len(line)
		}
		leniency = NoColon
	}
	key := trimRight(line[:separator])
	for i := range keys {
		k := &keys[i]
		switch {
		case !hasPrefixFold(key, k.spelling):
		case k.proper && len(key) == len(k.spelling):
			return k.kind, leniency, separator + 1
		case k.prefix:
			return k.kind, leniency | Misspelt, separator + 1
		}
	}
	return Unknown, leniency, separator + 1
}
