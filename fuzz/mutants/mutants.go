package main

// A mutant is one realistic bug: a piece of the engine's source, and its replacement.
type mutant struct {
	name, dialect string
	right, wrong  string
}

var mutants = []mutant{
	{"lone-cr", "rfc9309", `if body[at] != '\r' {`, `if !strings.HasPrefix(body[at:], "\r\n") {`},
	{"crlf-counts-twice", "rfc9309", `if next < len(body) && body[next] == '\n' {`, `if next < len(body) && body[next] == '\r' {`},
	{"last-hash-starts-comment", "rfc9309", `comment = min(comment, at)`, `comment = at`},
	{"partial-bom", "rfc9309", `return 0, google`, `return google, google`},
	{"size-limit", "rfc9309", `MaxSize = 500 << 10`, `MaxSize = 500<<10 - 1`},
	{"line-limit", "google", `googleMaxLine = 2083*8 - 1`, `googleMaxLine = 2083 * 8`},
	{"typo-forgotten", "google", `{"diasllow", Disallow, false, true},`, ``},

	{"no-merging", "rfc9309", `if i >= end && e.leniency`, `if end == 0 && e.leniency`},
	{"name-prefix", "rfc9309", `return values.BeginsWithName(value, crawler)`, `return true`},
	{"star-prefix", "rfc9309", `(len(value) == 1 || ascii.IsSpace(value[1]))`, `(len(value) == 1 || !ascii.IsLetter(value[1]))`},
	{"digits-in-google-names", "google", `&& !ascii.IsDigit(value[n])`, `&& (n > 0 || !ascii.IsDigit(value[n]))`},
	{"ads-obey-star", "auto", `if !s.operatorDocs || !crawler.IgnoresWildcard {`, `if name != "" {`},
	{"like-takes-the-name", "auto", `[...]string{"like", "compatible with"}`, `[...]string{"compatible with"}`},
	{"version-stays-in-name", "auto", `name = withoutVersion(text)`, `name = text`},
	{"one-hyphen-parent", "literal", `for s.hyphenParents && strings`, `if s.hyphenParents && strings`},
	{"name-index-case", "rfc9309", `return ascii.Lower(values.Token(name))`, `return values.Token(name)`},
	{"cache-ignores-reading", "auto", `(m.syntax.reading.rejects() == s.reading.rejects() || !m.file.readingsDiffer || len(spans) == 0)`, `s != nil`},

	{"bing-fuses-groups", "auto", `anyLineEndsRun: true`, `anyLineEndsRun: false`},
	{"bing-ignores-unknown-lines", "auto", `&& !e.isOtherCopy(rejects)`, `&& e.kind != Unknown`},
	{"yandex-reads-further-words", "auto", `nameStandsAlone: true`, `nameStandsAlone: false`},
	{"yandex-counts-stars", "auto", `a.syntax.plainLength = true`, `a.syntax.plainLength = false`},
	{"yandex-empty-is-weakest", "auto", `a.syntax.emptyDisallow = emptyAllowsRoot`, `a.syntax.emptyDisallow = emptyIsReported`},
	{"yandex-empty-allow-opens", "auto", `case allows || s.emptyDisallow`, `case s.emptyDisallow`},
	{"cache-ignores-yandex", "auto", `m.origin.hasOnlyPrefixes()`, `m.origin != nil`},
	{"yandex-reads-any-2xx", byStatus, `(status != 200 || f.Truncated())`, `(!status.OK() || f.Truncated())`},
	{"yandex-reads-large-files", byStatus, `(status != 200 || f.Truncated())`, `status != 200`},
	{"amazon-opens-without-answer", byStatus, `policy == amazonStatus && status >= 500`, `policy == amazonStatus`},

	{"slash-decoded", "rfc9309", `c == '.' || c == '~'`, `c == '.' || c == '~' || c == '/'`},
	{"tilde-stays-escaped", "rfc9309", `c == '.' || c == '~'`, `c == '.'`},
	{"last-escape-missed", "rfc9309", `i+2 < len(s) && ascii.IsHex`, `i+3 < len(s) && ascii.IsHex`},
	{"star-in-url", "rfc9309", `controlBytes + " *$"`, `controlBytes + " $"`},
	{"dots-resolved-in-query", "auto", `queryStart := ascii.IndexFrom(path, 0, '?')`, `queryStart := len(path)`},
	{"escaped-dots-stay", "auto", `found |= e.bytes.Classes('.')`, `found |= 0`},
	{"final-dot-drops-slash", "auto", `} else if end == queryStart {`, `} else if end == queryStart && len(out) == 0 {`},

	{"anchor-ignored", "rfc9309", `return !p.anchored || len(path) == head`, `return true`},
	{"anchor-takes-first-match", "rfc9309", `return strings.HasSuffix(path, rest)`, `return len(path) >= len(rest) && strings.Index(path, rest) == len(path)-len(rest)`},
	{"pieces-overlap", "rfc9309", `path[at+end:], rest[end+1:]`, `path[at:], rest[end+1:]`},
	{"index-page-open-ended", "google", `folder, true, true, allows, entry)`, `folder, false, true, allows, entry)`},
	{"prefilter-wants-star", "rfc9309", `e.signature.add(text[start:end])`, `e.signature.add(text[start:])`},
	{"scan-misses-index-page", "google", `return !allows`, `return true`},
	{"scan-takes-escapes-as-typed", "rfc9309", `i < len(text) && isLiteral(text[i])`, `i < len(text) && text[i] != '*' && text[i] != '$'`},
	{"prefilter-drops-long", "rfc9309", `1 << min(last, longFrom-1)`, `1 << last`},
	{"prefilter-skips-path-end", "rfc9309", `range len(s.path) - 2 {`, `range len(s.path) - 3 {`},

	{"disallow-wins-ties", "rfc9309", `s.best = max(s.best, r)`, `s.best = max(s.best^rankAllows, r^rankAllows) ^ rankAllows`},
	{"duplicate-keeps-last", "rfc9309", `best != 0 && patterns[best-1].rank > p.rank`, `best != 0 && patterns[best-1].rank>>31 > p.rank>>31`},
	{"anchor-has-no-length", "rfc9309", `} else if anchored {`, `} else if anchored && text == "" {`},
	{"stars-have-no-length", "rfc9309", `if s.plainLength {`, `if s.plainLength || !anchored {`},
}
