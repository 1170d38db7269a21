package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/compare"
	"github.com/robotsaudit/robotsaudit/internal/tools/testenv"
)

func TestCrawlersShareAMatcherOnlyWhereTheyReadAlike(t *testing.T) {
	for body, shared := range map[string]bool{
		"User-agent: *\nDisallow: /a\nAllow: /b":          true,
		"User-agent: *\nDisalow: /a":                      false,
		"User-agent: *\nDisallow: /\nAllow: /a/index.htm": false,
		"User-agent: Bingbot\nDisallow: /":                false,
	} {
		file := engine.Parse(body)
		if got := file.Matcher(agent("Bingbot")) == file.Matcher(agent("Googlebot")); got != shared {
			t.Errorf("%q: shared is %v", body, got)
		}
	}
	file := engine.Parse("User-agent: A\nUser-agent: B\nDisallow: /")
	if a, b := file.Matcher(agent("A")), file.Matcher(agent("B")); a.Shared() != b.Shared() || a.Group() != "A" || b.Group() != "B" {
		t.Error("two names of one group do not share rules under their own names")
	}
}

func TestZeroValuesAreNeverAllowed(t *testing.T) {
	file := engine.Parse("")
	for _, v := range []engine.Verdict{
		{},
		new(engine.File).Verdict(agent("YandexBot"), url("/")), new(engine.File).Matcher(agent("Googlebot")).Match(url("/")),
		engine.ParseFetched("", engine.Fetch{}).Verdict(agent("YandexBot"), url("/")),
		engine.ParseFetched("", engine.Fetch{Status: 103}).Verdict(agent("Amazonbot"), url("/")),
		{Allowed: file.Allowed("", "/")}, {Allowed: file.Allowed("A", "page.html")},
		file.Verdict(engine.Agent{}, url("/robots.txt")), file.Matcher(engine.Agent{}).Match(url("/robots.txt")),
		file.Verdict(agent("A"), engine.URL{}), file.Matcher(agent("A")).Match(engine.URL{}),
		file.Verdict(testenv.Must(engine.Google.ParseAgent("A")), engine.URL{}),
	} {
		if v.Allowed {
			t.Errorf("%+v", v)
		}
	}
}

func TestTheZeroAgentHasAMatcherThatSaysNothing(t *testing.T) {
	file := engine.Parse("User-agent: *\nCrawl-delay: 1\nDisallow: /a")
	m := file.Matcher(engine.Agent{})
	if m.Match(url("/a")) != (engine.Verdict{}) || m.GroupLines() != nil || len(m.Rules()) > 0 || m.Losers(url("/a")) != nil || m.File() != file {
		t.Errorf("%+v", m)
	}
	if got := compare.AccessOf(m); got != compare.AccessUnknown {
		t.Errorf("access is %s", got)
	}
	if got := compare.Files(file, engine.Parse(""), []engine.Agent{{}}, compare.DefaultBudget); got[0].Proven {
		t.Errorf("%+v", got)
	}
}

func TestAURLOfAnotherDialectIsPreparedAgain(t *testing.T) {
	m := engine.Parse("User-agent: *\nDisallow: /~a").Matcher(agent("A"))
	if v := m.Match(testenv.Must(engine.Literal.ParseURL("/%7Ea"))); v.Allowed {
		t.Errorf("%+v", v)
	}
}

func randomText(r *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range r.IntN(most + 1) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

var pathPieces = []string{"a", "b", "/", "ab", "%61", "é", "/index.html", strings.Repeat("c", 30)}

// largeFile has enough groups and rules for every index to be built.
func largeFile(r *rand.Rand) *engine.File {
	var body strings.Builder
	for range 1 + r.IntN(60) {
		fmt.Fprintf(&body, "User-agent: %s\n", []string{"*", "Googlebot", fmt.Sprint("bot", r.IntN(30)), fmt.Sprint("BOT", r.IntN(30), "/1")}[r.IntN(4)])
		if r.IntN(4) == 0 {
			body.WriteString("Crawl-delay: 1\n")
			continue
		}
		for range r.IntN(24) {
			fmt.Fprintf(&body, "%s /%s\n", []string{"Allow:", "Disallow:", "Disallow:", "Disalow"}[r.IntN(4)], randomText(r, 5, append(pathPieces, "*", "*", "$")...))
		}
	}
	return engine.Parse(body.String())
}

func TestIndexesAgreeWithScanning(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		file := largeFile(r)
		for range 300 {
			name := []string{"AuditBot", "Googlebot", "Bingbot", "YandexBot", "bot", fmt.Sprint("Bot", r.IntN(30))}[r.IntN(6)]
			ask(t, engine.Dialects()[r.IntN(4)], file, name, "https://example.com/"+randomText(r, 7, pathPieces...))
		}
	}
}

func TestLosersAreTheOtherLinesThatMatchAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	a := agent("Googlebot")
	for range 30 {
		m := largeFile(r).Matcher(a)
		for range 20 {
			u := url("/" + randomText(r, 7, pathPieces...))
			var want, got []int
			for _, rule := range m.Rules() {
				alone := engine.Parse("User-agent: *\n"+rule.Text).Verdict(a, u)
				if alone.Line != 0 && rule.Line != m.Match(u).Line && !slices.Contains(want, rule.Line) {
					want = append(want, rule.Line)
				}
			}
			for _, loser := range m.Losers(u) {
				got = append(got, loser.Line)
			}
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Fatalf("%s: losers %v, want %v in\n%s", u, got, want, m.File().Body())
			}
		}
	}
}

func TestMatchingAllocatesNothing(t *testing.T) {
	var body strings.Builder
	body.WriteString("User-agent: *\nContent-Signal: /shop search=no\n")
	for i := range 100 {
		fmt.Fprintf(&body, "Disallow: /shop/%d\nAllow: /*/%d/*.pdf$\n", i, i)
	}
	m := engine.Parse(body.String()).Matcher(agent("Googlebot"))
	allocations := testing.AllocsPerRun(1, func() {
		u, _ := engine.Auto.ParseURL("https://example.com/shop/42/a%20b.pdf#top")
		if m.Match(u).Line != 88 || m.ContentSignal(u) == "" {
			panic("the match went wrong")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestAFileIsSafeToShare(t *testing.T) {
	file := largeFile(rand.New(rand.NewPCG(3, 3)))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 100 {
				ask(t, engine.Auto, file, fmt.Sprint("bot", i%30), "/ab")
			}
		})
	}
	group.Wait()
}

func TestALazyMatcherAgreesBeforeAndAfterItCompiles(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"/", "a", "*", "$", "%61", "index.htm", ""}
	text := func() string {
		return pieces[r.IntN(len(pieces))] + pieces[r.IntN(len(pieces))] + pieces[r.IntN(len(pieces))]
	}
	for range 1000 {
		body := "User-agent: *\n"
		for range r.IntN(12) {
			body += []string{"Allow: ", "Disallow: ", "Disallow: /", "Allow: /"}[r.IntN(4)] + text() + "\n"
		}
		file := engine.Parse(body)
		for range 48 { // so that most matchers come to compile
			a, u := agent([]string{"GPTBot", "Googlebot", "YandexBot"}[r.IntN(3)]), url("/"+strings.TrimLeft(text(), "/"))
			if got, want := file.LazyMatcher(a).Match(u), engine.Parse(body).Matcher(a).Match(u); got != want {
				t.Fatalf("%s on %s in\n%s\ngets %+v, want %+v", a.Name(), u, body, got, want)
			}
		}
	}
}
