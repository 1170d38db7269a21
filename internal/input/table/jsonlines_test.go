package table_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/robotsaudit/robotsaudit/internal/input/table"
	"github.com/robotsaudit/robotsaudit/internal/tools/testenv"
)

func TestJSONLines(t *testing.T) {
	long := strings.Repeat(`a \"url\": `, 100_000)
	for _, c := range [][2]string{
		{`{"text":"x","url":"/a"}` + "\r\n\n \n" + `{"url":"\/b\u00e9"}`, "/a /bé"},
		{"\ufeff" + `{ "URL" : " /a " }`, "/a"},
		{testenv.Zstd(`{"url":"/a"}`), "/a"},
		{`{"text":"` + long + `","url":"/a"}` + "\n" + `{"text":"` + long + `","url":"/b"}`, "/a /b"},
		{`{"url":"/a","url":"/b"}`, "/b"},

		// The URL's field.
		{`{"id":"https://a.example/id","metadata":{"n":[1,{}],"url":"https://a.example/"}}`, "https://a.example/"},
		{`{"url":"/a","image":{"url":"/b"}}`, "/a"},
		{`{"metadata.url":"/a"}`, "/a"},
		{`{"warc_headers":{"warc-target-uri":"https://a.example/"},"link":"/b"}`, "https://a.example/"},
		{`{"text":"# Title","origin_of_text":"https://a.example/"}`, "https://a.example/"},
		{`{"meta":null}` + "\n" + `{"meta":{"url":"/a"}}`, "[the record has no meta.url] /a"},
		{`{"id":"https://a.example/id","metadata":{"url":null}}`, "[the record has no metadata.url]"},
		{`{"image":{"url":"/a"},"author":{"url":"/b"}}`, "!…several columns…"},
		{`{"image":{"url":"/a"},"page_url":"https://a.example/"}`, "!…several columns…"},
		{`{"text":"a","id":1}`, "!…no column holds URLs…"},

		{`{"text":"a","url":"/a","method":"GET","status":200,"size":1,"ip":"192.0.2.1"}` + "\n{}", "/a [the record has no url]"},

		// Every line that is not blank is a case.
		{`{"url":"/a"}` + "\n{}\n" + `{"url":""}` + "\n" + `{"url":"# b"}`, "/a [the record has no url] [the record has no url] # b"},
		{`{"url":"/a"}` + "\n" + `{"url":"/b","text":"cut` + "\n[1]\n" + `{"url":"/c"}{"url":"/d"}`, "/a [line 2 is not one whole JSON object] [line 3…] [line 4…]"},
		{`{"url":"/a"}` + "\n" + `{"url":"/b","n":tru}` + "\n" + `{"url":"/\q"}` + "\n" + `{"url":"/c","n":NaN}`, "/a [line 2…] [line 3…] /c"},
		{`{"url":"/a"}` + "\n" + "{\"url\":\"/caf\xe9\"}", "/a [line 2 is not valid UTF-8…]"},
		{`of a text","url":"/a"}` + "\n" + `{"url":"/b"}`, "[line 1…] /b"},
		{testenv.Gzip(strings.Repeat(`{"url":"/a"}`+"\n", 2))[:30], "!…unexpected EOF…"},

		// JSON in other forms.
		{"{\n  \"url\": \"/a\"\n}\n", "!…not JSON Lines…"},
		{"[\n{\"url\":\"/a\"},\n{\"url\":\"/b\"}\n]", "!…not JSON Lines…"},
	} {
		wantRead(t, fileOf(t, c[0]), table.Options{}, c[1])
	}
}

func TestJSONFieldsAreCarried(t *testing.T) {
	path := fileOf(t, `{"n":1.50,"url":"/a","meta":{"tags":["x", "y"],"title":"a\nb"},"none":null}`+"\n"+`{"url":"/b","late":true}`)
	all := testenv.Must(readCases(path, table.Options{}, table.Given{}))
	if got := strings.Join(all[0].Carried, "|") + " " + strings.Join(all[1].Carried, "|"); got != "1.50|[\"x\", \"y\"]|a\nb|| ||||true" {
		t.Errorf("the cells are %q", got)
	}
}

// FuzzJSONLines checks that each line is one case, and that the URL of a sound line is the one that encoding/json finds.
func FuzzJSONLines(f *testing.F) {
	f.Add([]byte(`{"text":"a \"b\" \\","meta":{"url":"https:\/\/a.example/\u00e9","n":[1,{"url":"}"}]}}` + "\r\n\n" + `{"meta":null}`))
	f.Add([]byte(`{"meta":{"url":"/a","url":"/b"},"x":-1e5}` + "\n" + `{"meta":{"url":"/cut`))
	path := fileOf(f, "")
	f.Fuzz(func(t *testing.T, rest []byte) {
		content := append([]byte(`{"meta":{"url":"/first"}}`+"\n"), rest...)
		testenv.Check(os.WriteFile(path, content, 0o666))
		all, err := readCases(path, table.Options{URLColumn: "1"}, table.Given{OnlyURLs: true})
		if err != nil {
			return // it may have turned into a log, or another format
		}
		for line := range bytes.Lines(content) {
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			if len(all) == 0 {
				t.Fatalf("no case for %q", line)
			}
			var record map[string]map[string]string
			isPlain := json.Unmarshal(line, &record) == nil && bytes.Count(line, []byte("{")) == 2
			if want := strings.TrimSpace(record["meta"]["url"]); isPlain && want != "" && all[0].Problem == nil && all[0].URL != want {
				t.Fatalf("%q gives %q, want %q", line, all[0].URL, want)
			}
			all = all[1:]
		}
		if len(all) > 0 {
			t.Fatalf("%d cases too many", len(all))
		}
	})
}

func TestANullTextIsNoEmptyFile(t *testing.T) {
	path := fileOf(t, `{"url":"/a","robots_text":""}`+"\n"+`{"url":"/b","robots_text":null}`+"\n"+`{"url":"/c"}`)
	for i, c := range testenv.Must(readCases(path, table.Options{}, table.Given{})) {
		if c.Robots.HasText != (i == 0) {
			t.Errorf("%s has %+v", c.URL, c.Robots)
		}
	}
}

func TestALateFieldThatCountsIsAnError(t *testing.T) {
	first := strings.Repeat(`{"url":"/a","robots_text":""}`+"\n", 300)
	for _, c := range []struct {
		field   string
		given   table.Given
		isError bool
	}{
		{`"status":503`, table.Given{}, true},
		{`"expect":"blocked"`, table.Given{}, true},
		{`"agent":"GPTBot"`, table.Given{}, true},
		{`"robots":"robots.txt"`, table.Given{}, true},
		{`"Status":503`, table.Given{}, true},
		{`"User-Agent":"GPTBot"`, table.Given{}, true},
		{`"Expected result":"blocked"`, table.Given{}, true},
		{`"Robots Text":"Disallow: /"`, table.Given{}, true},
		{`"status":503`, table.Given{Robots: "--robots"}, false},
		{`"agent":"GPTBot"`, table.Given{OnlyURLs: true}, false},
		{`"status":null,"title":"a"`, table.Given{}, false},
	} {
		all := testenv.Must(readCases(fileOf(t, first+`{"url":"/b",`+c.field+`}`), table.Options{}, c.given))
		key, _, _ := strings.Cut(c.field, ":")
		if problem := all[300].Problem; (problem != nil) != c.isError || c.isError && !strings.Contains(problem.Error(), key) {
			t.Errorf("%s with %+v: %v", c.field, c.given, problem)
		}
	}
}
