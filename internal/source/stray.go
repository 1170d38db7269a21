package source

import (
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/input"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

// privateDomains end the names of hosts, although no registry has them.
var privateDomains = []string{"corp", "example", "home", "internal", "invalid", "lan", "local", "localhost", "test"}

// isStray reports whether a folder's file is no site's, and holds no directive.
// One that cannot be read is not known to be stray.
func isStray(file *robots.File) bool {
	if isNamedForASite(file) {
		return false
	}
	body, err := file.Read()
	if err != nil {
		return false
	}
	parsed := engine.Parse(body)
	return hasOnlyComments(parsed) || parsed.IsOtherText()
}

func isNamedForASite(file *robots.File) bool {
	name := strings.ToLower(input.PlainName(filepath.Base(file.Path)))
	stem := strings.TrimSuffix(name, filepath.Ext(name)) // readme.io.txt is a site's
	host := file.Site.Host
	switch {
	case name == "robots.txt":
		return true
	case host == "" || stem == "readme" || stem == "license":
		return false
	case name != host:
		return true // the rest of the name says what it is, as in HOST.txt
	}
	// links.csv reads as a host too, so the ending must be a top-level domain.
	ending := host[strings.LastIndexByte(host, '.')+1:]
	_, isDomain := publicsuffix.PublicSuffix("a." + ending)
	_, err := netip.ParseAddr(host)
	return isDomain || err == nil || slices.Contains(privateDomains, ending)
}

func hasOnlyComments(file *engine.File) bool {
	for range file.Lines(engine.Strict) {
		return false
	}
	return true
}
