package engine

import (
	"strconv"
	"strings"
)

// groupValues holds what the applied groups state beside their rules.
type groupValues struct {
	crawlDelay    float64
	hasCrawlDelay bool
	signals       ruleSet
}

func (m *Matcher) compileValues() *groupValues {
	var v groupValues
	var signals []pattern
	for _, g := range m.spans {
		for i := g.named; i < g.end; i++ {
			e := &m.file.entries[i]
			switch kind := e.kinds[m.syntax.reading]; {
			case kind == CrawlDelay && !v.hasCrawlDelay:
				v.crawlDelay, v.hasCrawlDelay = ParseCrawlDelay(m.file.value(e))
			case kind == ContentSignal:
				if path, signal := SplitContentSignal(m.file.value(e)); signal != "" {
					signals = append(signals, pattern{})
					m.syntax.compile(&signals[len(signals)-1], path, false, i)
				}
			}
		}
	}
	if !v.hasCrawlDelay && signals == nil {
		return nil
	}
	return &groupValues{v.crawlDelay, v.hasCrawlDelay, newRuleSet(signals)}
}

// CrawlDelay returns the first valid Crawl-delay of the applied groups. It is
// only reported: RFC 9309 has no such directive, and many crawlers ignore it.
func (m *Matcher) CrawlDelay() (seconds float64, ok bool) {
	if m.values == nil {
		return 0, false
	}
	return m.values.crawlDelay, m.values.hasCrawlDelay
}

// ContentSignal returns the preferences that the applied groups state for u,
// such as "search=yes, ai-train=no", or "". The longest matching path wins.
// A signal is a preference and never blocks.
func (m *Matcher) ContentSignal(u URL) string {
	if m.values == nil || m.values.signals.patterns == nil {
		return ""
	}
	if _, valid := m.settle(&u); !valid {
		return ""
	}
	s := search{path: u.path}
	if m.values.signals.search(&s); s.best == 0 {
		return ""
	}
	_, signal := SplitContentSignal(m.file.value(&m.file.entries[s.best.entry()]))
	return signal
}

// ParseCrawlDelay reads the value of a Crawl-delay line: seconds, in decimal
// digits with an optional fraction.
func ParseCrawlDelay(value string) (seconds float64, ok bool) {
	if strings.TrimLeft(value, "0123456789.") != "" {
		return 0, false
	}
	seconds, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return 0, false
	}
	return seconds, true
}

// SplitContentSignal parts the value of a Content-Signal line into its
// optional path and its preferences.
func SplitContentSignal(value string) (path, signal string) {
	if !strings.HasPrefix(value, "/") {
		return "", value
	}
	end := lengthBefore(value, " \t")
	return value[:end], trimLeft(value[end:])
}
