package table_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/input/table"
	"github.com/robotsaudit/robotsaudit/internal/tools/testenv"
)

// damagedList returns a list of distinct URLs, saved in some way and then damaged.
func damagedList(r *rand.Rand) (text string, urls []string) {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	separator, width := pick(",", ";", "\t"), 1+r.IntN(3)
	column := r.IntN(width)
	lineOf := func(url string, others ...string) string {
		return strings.Join(slices.Insert(others[:width-1], column, url), separator)
	}
	lines := []string{lineOf(pick("url", "Address", "Seite"), "title", "clicks")}
	hasHeader := r.IntN(4) > 0
	if !hasHeader {
		lines = nil
	}
	for i := range 2 + r.IntN(6) {
		urls = append(urls, fmt.Sprintf("https://example.com/page-%d-x", i))
		lines = append(lines, lineOf(urls[i], pick("hats", "red hats", "7"), "12"))
	}

	for range 1 + r.IntN(3) {
		i, j := r.IntN(len(lines)), r.IntN(len(lines))
		cells := strings.Split(lines[i], separator)
		cell := r.IntN(len(cells))
		switch r.IntN(7) {
		case 0:
			lines[i], lines[j] = lines[j], lines[i]
		case 1:
			lines = slices.Insert(lines, i, pick("", "Top pages", "url", "# a remark", "Total"+separator+"3", `"`))
		case 2:
			cells[cell] = `"` + cells[cell]
			lines[i] = strings.Join(cells, separator)
		case 3:
			cells[cell] += `"`
			lines[i] = strings.Join(cells, separator)
		case 4:
			// A table that became wider would have room for a second URL, which is then a carried cell like any other.
			if hasHeader && strings.Contains(lines[i], "://") {
				lines[i] += pick(separator, separator+"more", " ")
			}
		case 5:
			lines[i] = pick("\ufeff", " ", "# ", "\xff") + lines[i]
		case 6:
			if i > 0 {
				lines = slices.Replace(lines, i-1, i+1, lines[i-1]+pick("", " ", "\r", "\v", "\u2028", separator)+lines[i])
			}
		}
	}
	return strings.Join(lines, pick("\n", "\r\n", "\r")), urls
}

// A URL is accounted for by a row of its own, by an error row that holds it, by a note, or by a refusal.
func TestWhateverTheDamageEachURLIsAccountedFor(t *testing.T) {
	r, refused := rand.New(rand.NewPCG(1, 1)), 0
	const lists = 4000
	for range lists {
		text, urls := damagedList(r)
		said, err := accountOf(fileOf(t, text))
		if err != nil {
			refused++
			continue
		}
		for _, url := range urls {
			if !strings.Contains(said, url) && (!strings.Contains(said, "comment line") || !isCommentedOut(text, url)) {
				t.Fatalf("%s is lost from %q, which gives\n%s", url, text, said)
			}
		}
	}
	if refused > lists/2 {
		t.Errorf("%d of %d lists are refused", refused, lists)
	}
}

func isCommentedOut(text, url string) bool {
	before, _, _ := strings.Cut(text, url)
	return strings.Contains(before[strings.LastIndexAny(before, "\r\n")+1:], "# ")
}

// accountOf returns the first URL of each row that is judged, the whole of each error row, and the notes.
func accountOf(path string) (string, error) {
	tables, err := table.OpenCases([]string{path}, table.Options{}, table.Given{})
	if err != nil {
		return "", err
	}
	defer tables.Close()
	said := slices.Clone(tables.Notes)
	for c, err := range cases.All(tables) {
		if err != nil {
			return "", err
		}
		var u engine.URL
		if c.ParseURL(&u, engine.Auto) != nil {
			said = append(said, c.Raw)
		} else if first, _, found := strings.Cut(c.URL, "-x"); found {
			said = append(said, first+"-x")
		}
	}
	notes, err := tables.Finish()
	return strings.Join(append(said, notes...), "\n"), err
}

func TestBlocksOfAnySizeGiveTheCellsThatWereWritten(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	pieces := []string{"a", ",", `"`, `""`, " ", "\n", "\r", "\r\n", "é", strings.Repeat("long", 500)}
	want := [][]string{{"url", "a", "b"}}
	for i := range 3000 {
		row := []string{fmt.Sprint("/", i), "", ""}
		for range r.IntN(6) {
			row[1+r.IntN(2)] += pieces[r.IntN(len(pieces))]
		}
		want = append(want, row)
	}
	var text strings.Builder
	testenv.Check(csv.NewWriter(&text).WriteAll(want))
	path := fileOf(t, text.String())

	for _, size := range []int{1, 300, 5000, 1 << 20} {
		tables := testenv.Must(table.OpenCases([]string{path}, table.Options{}, table.Given{ExactCells: true}))
		var blocks []cases.Block
		for block, err := tables.Cut(size); !errors.Is(err, io.EOF); block, err = tables.Cut(size) {
			blocks = append(blocks, testenv.Must(block, err))
		}
		var all []cases.Case
		for _, block := range blocks { // after all are cut, as on many cores
			all = testenv.Must(block.Parse(all))
		}
		if len(all) != len(want)-1 {
			t.Fatalf("blocks of %d: %d cases", size, len(all))
		}
		line := 2
		for i, c := range all {
			if got := append([]string{c.URL}, c.Carried...); !slices.Equal(got, want[i+1]) || c.Problem != nil || c.Place.Line != line || !strings.HasPrefix(c.Raw, c.URL+",") {
				t.Fatalf("blocks of %d: %+v, want %q on line %d", size, c, want[i+1], line)
			}
			line += 1 + strings.Count(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(c.Raw), "\n")
		}
	}
}

func TestTablesWithoutAHeader(t *testing.T) {
	for _, content := range []string{
		"sep=,\nhttps://example.com/a,x\nhttps://example.com/b,y\n",
		`"https://example.com/a","1"` + "\n" + `"https://example.com/b","y"`,
		`"1","https://example.com/a"` + "\n" + `"2","https://example.com/b"`,
	} {
		wantRead(t, fileOf(t, content), table.Options{}, "https://example.com/a https://example.com/b")
	}
}

func TestZipArchives(t *testing.T) {
	export := []string{"Queries.csv", "Top queries,Clicks\nhats,3", "Seiten.csv", "Seiten,Klicks\n/a,3", "__MACOSX/._Seiten.csv", "\x00\x05"}
	wantRead(t, fileOf(t, testenv.Zip(export...)), table.Options{}, "/a")
	twoLists := fileOf(t, testenv.Zip(append(export, "old/map.xml", urlset("<url><loc>/b</loc></url>"))...))
	wantRead(t, twoLists, table.Options{}, "!…Seiten.csv, old/map.xml; choose one with --sheet…")
	wantRead(t, twoLists, table.Options{Sheet: "MAP.xml"}, "/b")
	wantRead(t, fileOf(t, testenv.Zip("a.zip", testenv.Zip(export...))), table.Options{}, "!…an archive within an archive…")
}
