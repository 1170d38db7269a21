package engine

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine/internal/ascii"
)

// startOfText returns the body after a byte order mark and white space.
func (f *File) startOfText() string {
	return ascii.TrimLeft(strings.TrimPrefix(f.body, byteOrderMark))
}

// IsHTML reports whether the body is a web page, as error pages served with
// status 200 are. The page may begin with a comment, a script or an XML declaration.
func (f *File) IsHTML() bool {
	const searched = 4 << 10
	start := f.startOfText()
	if !strings.HasPrefix(start, "<") {
		return false
	}
	start = ascii.Lower(start[:min(len(start), searched)])
	return slices.ContainsFunc(pageTags, func(tag string) bool { return strings.Contains(start, tag) })
}

var pageTags = []string{"<!doctype html", "<html", "<head", "<body", "<script", "<meta", "<div", "<title", "<h1", "<p>", "<p ", "<br", "<span", "<center", "<iframe"}

// opensAsHTMLDocument is the narrower test for a verdict: Naver may ignore an
// HTML document, and only one that opens as such is sure to count.
func (f *File) opensAsHTMLDocument() bool {
	start := f.startOfText()
	return ascii.HasPrefixFold(start, "<!doctype html") || ascii.HasPrefixFold(start, "<html")
}

// IsOtherText reports whether the body has text other than comments and not one
// directive, as a URL list, a sitemap or an error page has. It parses nothing again.
func (f *File) IsOtherText() bool {
	if len(f.entries) == 0 || len(f.agentLines) > 0 {
		return false
	}
	for i := range f.entries {
		e := &f.entries[i]
		if ascii.IsLetter(f.body[e.start]) && f.isDirective(e) { // most lines of a page begin with none
			return false
		}
	}
	return true
}

// vendorKeys are the directives that have no [Kind], because nothing here reads their values.
var vendorKeys = [...]string{"host:", "clean-param:", "request-rate:", "visit-time:", "noindex:"}

// isDirective leaves out the prose that happens to look like one: "Allow me" and "License: MIT".
func (f *File) isDirective(e *entry) bool {
	switch {
	case e.kind == Unknown:
		text := f.text(e)
		return slices.ContainsFunc(vendorKeys[:], func(key string) bool { return ascii.HasPrefixFold(text, key) })
	case e.kind == License || e.leniency&(Misspelt|NoColon) != 0:
		value := f.value(e)
		return strings.HasPrefix(value, "/") || schemeLength(value) > 0
	}
	return true
}
