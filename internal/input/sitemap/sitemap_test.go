package sitemap_test

import (
	"errors"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/robotsaudit/robotsaudit/internal/input/sitemap"
)

func urlset(entries string) string {
	return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image"` +
		` xmlns:v="http://www.google.com/schemas/sitemap-video/1.1">` + entries + "</urlset>"
}

func readAll(document string, options sitemap.Options) (entries []sitemap.Entry, err error) {
	r := sitemap.NewReader(strings.NewReader(document), options)
	for {
		entry, err := r.Next()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return entries, err
		}
		entries = append(entries, entry)
	}
}

// wantRead compares the entries, with problems in brackets and the error after a !.
func wantRead(t *testing.T, document string, options sitemap.Options, want string) {
	t.Helper()
	entries, err := readAll(document, options)
	var words []string
	for _, e := range entries {
		word := e.URL
		if e.Kind != sitemap.Page {
			word = fmt.Sprint(e.Kind, ":", word)
		}
		if e.Problem != "" {
			word += "[" + e.Problem + "]"
		}
		words = append(words, word)
	}
	if err != nil {
		words = append(words, "!"+err.Error())
	}
	if got := strings.Join(words, " "); got != want {
		t.Errorf("%.300s\n got %s\nwant %s", document, got, want)
	}
}

func TestSitemaps(t *testing.T) {
	const afterTheEnd = "[line 2 has markup after the end of the sitemap, and nothing from there on is read: remove it]"
	for _, c := range [][2]string{
		{urlset("<url><image:loc>/i</image:loc><loc> /a?b&amp;c&d </loc></url>,<url><loc><![CDATA[/e]]>f</loc></url>"), "/a?b&c&d /ef"},
		{`<s:urlset xmlns:s="urn:s"><s:url><s:loc>/a</s:loc></s:url><url><loc>/b</loc></url></s:urlset>`, "/a /b"},
		{urlset("<url><loc>/a</loc></url><URL><Loc>/b</Loc></URL><loc>/c</loc><url><x><loc>/d</loc></x></url>"), "/a /b /c /d"},
		{urlset(`<url xmlns=""><loc>/a</loc></url><url><loc xmlns="urn:other">/b</loc></url><url><x:loc>/c</x:loc></url>`), "/a /b /c"},
		{urlset("<url><loc>/a</loc><loc>/b</loc><url><loc>/c</loc></url><v:url/></url>"), "/a /b /c"},
		{urlset("<url><loc>/a</loc></url>") + "\n\ufeff<?xml version='1.0'?>" + urlset("<url><loc>/b</loc></url>"), "/a /b"},
		{"<sitemapindex><sitemap><loc>/a</loc></sitemap><url><loc>/b</loc></url><loc>/c</loc></sitemapindex>", "sitemap:/a sitemap:/b sitemap:/c"},
		{urlset("<sitemap><loc>/a</loc></sitemap><url><loc>/b</loc></url>"), "sitemap:/a /b"},
		{urlset(""), ""},

		{urlset("\n<url><image:loc>/i</image:loc></url><url><loc>/a</loc></url>"), "[the entry on line 2 has no <loc>] /a"},
		{urlset("<url>\n<loc/></url>"), "[the URL on line 2 is empty]"},
		{urlset("<url><loc>/a<loc>/b</loc></loc></url>"), "/a /b[the URL on line 1 has tags within it]"},
		{urlset("<url>\n/a</url>"), "/a[the text on line 2 stands outside any <loc>]"},
		{urlset("<url><loc>/a</loc></url>") + "\n<script>if (a<b) c()</script>", "/a " + afterTheEnd},
		{urlset("<url><loc>/a</loc></url>") + "\n<script defer src=/a.js></script>", "/a " + afterTheEnd},

		{"<urlset><url><loc>/a</loc></url>\n<url><loc>/b", "/a !line 2: not well-formed XML: it ends before </loc>"},
		{urlset("<url><loc>/a</loc>\n<url><loc>/b</loc></url>\n"), "/a /b !line 2: not well-formed XML: the entry before this one is not closed"},
		{urlset("<url><loc>/caf\xe9</loc></url>"), "!line 1: the text is not valid UTF-8"},
		{urlset(strings.Repeat("<x>", 100)), "!line 1: elements are nested more than 64 deep"},
		{"<!-- -->", "!line 1: this is no sitemap: it has no element"},
		{"<!DOCTYPE html><html></html>", "!line 1: this is <html> markup, not a sitemap, which begins with <urlset>, <sitemapindex>, <rss> or <feed>"},
	} {
		wantRead(t, c[0], sitemap.Options{}, c[1])
	}
}

func TestFeeds(t *testing.T) {
	for _, c := range [][2]string{
		{`<rss><channel><link>/</link><image><url>/i</url><link>/</link></image>
			<item><description>a/b</description><guid>https://e.example/?p=1</guid><link>/a</link><atom:link href="/a"/></item>
			<item><guid>https://e.example/b</guid></item><item><atom:link href="/c"/></item>
			<item><guid isPermaLink="false">https://e.example/id</guid></item></channel></rss>`,
			"/a https://e.example/b /c [the entry on line 4 has no <link>]"},
		{`<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><link>/</link><items><rdf:li resource="/a"/></items></channel>
			<item rdf:about="/x"><link>/a</link></item><item rdf:about="/b"/></rdf:RDF>`, "/a /b"},
		{`<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://e.example/blog/"><link href="/"/>
			<entry><link rel="edit" href="/e"/><link href="a?b&amp;c"/><source><link href="/s"/></source></entry>
			<entry xml:base="2024/"><link rel="alternate" href="b"></link><link href="https://f.example/é"/></entry>
			<entry><id>urn:1</id></entry></feed>`,
			"https://e.example/blog/a?b&c https://e.example/blog/2024/b https://f.example/é [the entry on line 4 has no <link>]"},
	} {
		wantRead(t, c[0], sitemap.Options{}, c[1])
	}
}

func TestExtrasComeWhenAskedFor(t *testing.T) {
	document := urlset(`<url><xhtml:link rel="alternate" hreflang="de" href="/de"/><loc>/a</loc>
		<image:image><image:loc>/i</image:loc></image:image>
		<v:video><v:thumbnail_loc>/t</v:thumbnail_loc><v:content_loc>/v</v:content_loc><v:title>a/b</v:title></v:video></url>`)
	wantRead(t, document, sitemap.Options{}, "/a")
	wantRead(t, document, sitemap.Options{Extras: true}, "alternate:/de /a image:/i image:/t video:/v")
}

func TestADeclaredEncodingIsAppliedOnce(t *testing.T) {
	const declaration = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	wantRead(t, declaration+urlset("<url><loc>/caf\xe9</loc></url>"), sitemap.Options{}, "/café")
	wantRead(t, declaration+urlset("<url><loc>/café</loc></url>"), sitemap.Options{Decoded: true}, "/café")
}

// TestNoDamageLosesAURL drops, repeats, recases and cuts the markup around the URLs.
func TestNoDamageLosesAURL(t *testing.T) {
	shapes := [][3]string{
		{"<urlset>", "<url>|<loc>|URL|</loc>|<lastmod>|2024|</lastmod>|</url>", "</urlset>"},
		{"<sitemapindex>", "<sitemap>|<loc>|<![CDATA[|URL|]]>|</loc>|</sitemap>", "</sitemapindex>"},
		{"<rss><channel>", "<item>|<link>|URL|</link>|</item>|<!--| c |-->", "</channel></rss>"},
		{"<feed>", `<entry>|<link href="|URL|"/>|</entry>`, "</feed>"},
	}
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom(shapes).Draw(t, "shape")
		pieces := []string{shape[0]}
		for i := range 4 {
			pieces = append(pieces, strings.Split(strings.Replace(shape[1], "URL", fmt.Sprintf("https://e.example/%d.", i), 1), "|")...)
		}
		pieces = append(pieces, shape[2])
		most := 4
		if strings.Contains(shape[1], "<link") {
			most = 1 // without both tags of its item, a link is the feed's own
		}
		for range rapid.IntRange(1, most).Draw(t, "faults") {
			i := rapid.IntRange(0, len(pieces)-1).Draw(t, "where")
			if piece := pieces[i]; piece != "" && !strings.HasPrefix(piece, "https") {
				cut := rapid.IntRange(0, len(piece)-1).Draw(t, "cut")
				pieces[i] = rapid.SampledFrom([]string{"", piece + piece, strings.ToUpper(piece), piece[:cut], piece[cut:]}).Draw(t, "how")
			}
		}
		document := strings.Join(pieces, "")
		entries, err := readAll(document, sitemap.Options{})
		unaccounted := 0
		for i := range 4 {
			if !slices.ContainsFunc(entries, func(e sitemap.Entry) bool { return strings.Contains(e.URL, fmt.Sprintf("/%d.", i)) }) {
				unaccounted++
			}
		}
		for _, e := range entries {
			if e.Problem != "" {
				unaccounted--
			}
		}
		if err == nil && unaccounted > 0 {
			t.Fatalf("a URL of %s is lost: %+v", document, entries)
		}
	})
}

// FuzzSitemap checks that a page after any markup is found, unless the reader says why not.
func FuzzSitemap(f *testing.F) {
	f.Add("<url><loc>/a</loc><image:image><image:loc>/b</image:loc></image:image></url>", "a&b")
	f.Add(`</urlset><feed xml:base="/a/"><entry><link href="b"/><guid>c</guid></entry></feed><urlset>`, "é")
	f.Add("</urlset>", "a")
	f.Fuzz(func(t *testing.T, markup, path string) {
		path = "/" + strings.Map(func(r rune) rune {
			if !unicode.IsGraphic(r) || unicode.IsSpace(r) {
				return -1
			}
			return r
		}, path)
		entries, err := readAll(urlset(markup+"<url><loc>"+html.EscapeString(path)+"</loc></url>"), sitemap.Options{Decoded: true, Extras: true})
		if err != nil {
			return
		}
		var last sitemap.Entry
		if len(entries) > 0 {
			last = entries[len(entries)-1]
		}
		if last.URL != path && !strings.Contains(last.Problem, "nothing from there on is read") {
			t.Fatalf("%q is read as %+v", path, entries)
		}
	})
}

func BenchmarkMillionURLs(b *testing.B) {
	var entries strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&entries, "  <url>\n    <loc>https://www.example.com/products/%d/item-%x.html</loc>\n    <lastmod>2024-05-01</lastmod>\n  </url>\n", i%977, i*7919)
	}
	document := urlset(entries.String())
	b.SetBytes(int64(len(document)))
	for b.Loop() {
		r := sitemap.NewReader(strings.NewReader(document), sitemap.Options{})
		for range 1_000_000 {
			if _, err := r.Next(); err != nil {
				b.Fatal(err)
			}
		}
	}
}
