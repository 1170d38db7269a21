package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/lint"
	"github.com/robotsaudit/robotsaudit/internal/audit"
)

// longestList keeps an explanation to about one screen.
const longestList = 10

var reasonWords = map[engine.Reason]string{
	engine.ReasonNoMatch:     "none matches, and what no rule blocks is allowed",
	engine.ReasonNoGroup:     "none applies, so everything is allowed",
	engine.ReasonRobotsTxt:   "none applies, because /robots.txt itself is always allowed",
	engine.ReasonUnavailable: "none applies, because the site has no robots.txt",
	engine.ReasonHTMLBody:    "none applies, because this crawler takes an HTML page as no robots.txt",
	engine.ReasonUnreachable: "none applies: while robots.txt is unreachable, everything is blocked",
}

// Explain writes one verdict for a person, with all that bears on it, and returns it.
func Explain(w io.Writer, palette Palette, robots *audit.Robots, a engine.Agent, u engine.URL) (engine.Verdict, error) {
	file, err := robots.File()
	if err != nil {
		return engine.Verdict{}, err
	}
	m := file.Matcher(a)
	v := m.Match(u)
	e := explanation{palette: palette}
	verb := map[bool]string{true: "may fetch", false: "may not fetch"}[v.Allowed]
	fmt.Fprintf(&e.text, "%s: %s %s %s\n\n", palette.word(audit.OutcomeOf(v.Allowed).String()), excerpt(a.Name()), verb, excerpt(u.String()))

	if v.Line != 0 {
		e.list("Rule", atLine(v.Line, v.Rule))
	} else {
		e.list("Rule", reasonWords[v.Reason])
	}
	var losers []string
	for _, loser := range m.Losers(u) {
		losers = append(losers, atLine(loser.Line, loser.Rule))
	}
	e.list("Beats", losers...)
	e.list("Group", whyGroup(a, m, v))
	if !strings.HasSuffix(u.String(), u.Path()) {
		e.list("Compared as", u.Path())
	}
	e.list("Crawl-delay", audit.CrawlDelay(m))
	e.list("Content-Signal", m.ContentSignal(u))
	e.list("Note", lint.Hints(file, a, u)...)

	sitemaps := file.Sitemaps(a.Reading())
	about := fmt.Sprintf("%s: %s, %s", robots.Name, Count(file.RuleCount(a.Reading()), "rule"), Count(len(sitemaps), "sitemap"))
	if status := file.Fetch().Status; status != 0 {
		about += ", status " + status.String()
	}
	e.list("File", about)
	e.list("Sitemaps", sitemaps...)
	var findings []string
	for _, f := range lint.Check(file, robots.Site.Host) {
		findings = append(findings, atLine(f.Line, fmt.Sprintf("%s [%s] %s", f.Severity, f.Code, f.Message)))
	}
	e.list("Findings", findings...)
	_, err = io.WriteString(w, e.text.String())
	return v, err
}

func atLine(line int, text string) string { return fmt.Sprintf("line %d: %s", line, text) }

type explanation struct {
	palette Palette
	text    strings.Builder
}

// list writes nothing for no items, or an empty one.
func (e *explanation) list(label string, items ...string) {
	if len(items) > longestList {
		items = append(items[:longestList:longestList], fmt.Sprintf("and %d more", len(items)-longestList))
	}
	for _, item := range items {
		if item != "" {
			fmt.Fprintf(&e.text, "%s %s\n", e.palette.paint(faint, fmt.Sprintf("%-14s", label)), excerpt(item))
			label = ""
		}
	}
}

func whyGroup(a engine.Agent, m *engine.Matcher, v engine.Verdict) string {
	names := a.Names()
	tried := strings.Join(audit.NamesBefore(a, m.Group()), " or ")
	switch {
	case m.Group() == "" && v.Reason != engine.ReasonNoGroup:
		return ""
	case m.Group() == "" && names[len(names)-1] != engine.Wildcard:
		return fmt.Sprintf("none: no group names %s, and it ignores the * group", tried)
	case m.Group() == "":
		return fmt.Sprintf("none: no group names %s, and there is no * group", tried)
	}

	var ranges []string
	for _, r := range m.GroupLines() {
		ranges = append(ranges, fmt.Sprintf("%d-%d", r.First, r.Last))
	}
	group := fmt.Sprintf("%s (lines %s)", m.Group(), strings.Join(ranges, ", "))
	switch {
	case a.Name() == engine.Wildcard:
		return group + ": for any crawler that the file does not name"
	case tried == "":
		return group + ": the crawler's own name"
	case m.Group() == engine.Wildcard:
		return fmt.Sprintf("%s: no group names %s, so the * group applies", group, tried)
	}
	return fmt.Sprintf("%s: no group names %s, so its fallback %s applies", group, tried, m.Group())
}
