package ranks_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotsaudit/robotsaudit/internal/input/ranks"
	"github.com/robotsaudit/robotsaudit/internal/input/table"
	"github.com/robotsaudit/robotsaudit/internal/tools/testenv"
)

func TestEveryFormOfAListGivesTheSameRanks(t *testing.T) {
	want := ranks.List{"a.example": 1, "b.example": 2}
	for _, content := range []string{
		"1,a.example\n2,b.example\n",
		"\"1\",\"a.example\"\r\n\"2\",\"b.example\"\r\n",
		"\"a.example\",\"1\"\n\"b.example\",\"2\"\n",
		"\"1\";\"a.example\"\n\"2\";\"b.example\"\n",
		"sep=;\n1;a.example\n2;b.example\n",
		"1e+00,a.example\n0.2E+01,b.example\n",
		"a.example\nb.example\n",
		"\"a.example\"\n\"b.example\"\n",
		"Domain;Rank\nB.example;2.0\nhttps://a.example;1\n",
		testenv.Zip("top-1m.csv", "1,a.example\n2,b.example\n"),
	} {
		if got, err := read(t, content); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gives %v, %v", content, got, err)
		}
	}
}

func TestADoubtfulListIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"rank\n1\n2\n":                    `"1" is no domain`,
		"rank,domain\n2.000,a.example\n":  `ranks.csv:2: "2.000" is no rank`,
		"rank,domain\n1.5e0,a.example\n":  "is no rank",
		"rank,domain\n1e+999,a.example\n": "is no rank",
	} {
		if got, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, %v", content, got, err)
		}
	}
}

func read(t *testing.T, content string) (ranks.List, error) {
	return ranks.Read(filepath.Join(testenv.Folder(t, map[string]string{"ranks.csv": content}), "ranks.csv"), table.Options{})
}
