// Package site names what one robots.txt governs: a scheme, a host and a port.
package site

import (
	"fmt"
	"net/netip"
	"strings"

	"golang.org/x/net/idna"

	"github.com/robotsaudit/robotsaudit/engine"
)

// A Site is in one spelling, so equal sites are ==. The zero Site is none.
type Site struct {
	Scheme string // "" where none was written
	Host   string // lower case and punycode; an IPv6 address keeps its brackets
	Port   string // "" for the scheme's default
}

var defaultPorts = map[string]string{"http": "80", "https": "443", "ftp": "21"}

// Real host names hold underscores and double hyphens, which idna.Lookup refuses.
var toPunycode = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// Of returns a URL's site, which is zero for a bare path.
func Of(u engine.URL) (Site, error) { return ofOrigin(u.Origin()) }

func ofOrigin(authority string) (Site, error) {
	var s Site
	if slash := strings.IndexByte(authority, '/'); slash > 0 {
		s.Scheme, authority = strings.ToLower(authority[:slash-1]), authority[slash+2:]
	}
	if authority == "" || isPlain(authority) {
		s.Host = strings.TrimSuffix(authority, ".")
		return s, nil
	}

	s.Host = authority[strings.LastIndexByte(authority, '@')+1:]
	if colon := strings.LastIndexByte(s.Host, ':'); colon > strings.LastIndexByte(s.Host, ']') {
		s.setPort(s.Host[colon+1:])
		s.Host = s.Host[:colon]
	}
	if address, err := netip.ParseAddr(strings.Trim(s.Host, "[]")); err == nil && address.Is6() {
		s.Host = "[" + address.String() + "]"
		return s, nil
	}
	host, err := toPunycode.ToASCII(s.Host)
	if err != nil || !isPlain(host) {
		return Site{}, fmt.Errorf("%q is not a valid host name", s.Host)
	}
	s.Host = strings.TrimSuffix(host, ".")
	return s, nil
}

func (s *Site) setPort(port string) {
	if port == "" {
		return
	}
	s.Port = strings.TrimLeft(port[:len(port)-1], "0") + port[len(port)-1:]
	for scheme, usual := range defaultPorts {
		if s.Port == usual && (s.Scheme == scheme || s.Scheme == "" && scheme != "ftp") {
			s.Scheme, s.Port = scheme, ""
		}
	}
}

// isPlain reports whether an authority is only a host, in its one spelling.
func isPlain(authority string) bool {
	previous := byte('.')
	for _, c := range []byte(authority) {
		if c-'a' > 'z'-'a' && c-'0' > 9 && c != '-' && c != '_' && (c != '.' || previous == '.') {
			return false
		}
		previous = c
	}
	return authority != ""
}

// Parse reads a host, with or without scheme, port and path. Unlike in a URL
// list, a name without a dot is a host here.
func Parse(text string) (Site, error) {
	missing := ""
	if !strings.Contains(text, "://") {
		missing = "https://"
	}
	u, err := engine.Auto.ParseURL(missing + text)
	if err != nil || u.Origin() == "" {
		return Site{}, fmt.Errorf("%q is not a host such as example.com or https://example.com:8443", text)
	}
	return ofOrigin(u.Origin()[len(missing):])
}

// Covers reports whether s governs other. As the governing site, one without a
// scheme stands for http and https; as the other, it is https.
func (s Site) Covers(other Site) bool {
	if s.Host != other.Host || s.Port != other.Port {
		return false
	}
	return s.Scheme == other.Scheme || s.Scheme == "" && other.Scheme != "ftp" || s.Scheme == "https" && other.Scheme == ""
}

// WithScheme returns s on that scheme.
func (s Site) WithScheme(scheme string) Site {
	s.Scheme = scheme
	return s
}

// String returns the site as the start of a URL.
func (s Site) String() string {
	text := s.Host
	if s.Scheme != "" {
		text = s.Scheme + "://" + text
	}
	if s.Port != "" {
		text += ":" + s.Port
	}
	return text
}
