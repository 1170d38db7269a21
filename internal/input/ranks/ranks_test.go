package ranks_test

import (
	"maps"
	"path/filepath"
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
		"a.example\nb.example\n",
		"\"a.example\"\n\"b.example\"\n",
		"Domain;Rank\nB.example;2.0\nhttps://a.example;1\n",
		testenv.Zip("top-1m.csv", "1,a.example\n2,b.example\n"),
	} {
		path := filepath.Join(testenv.Folder(t, map[string]string{"ranks.csv": content}), "ranks.csv")
		if got, err := ranks.Read(path, table.Options{}); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gives %v, %v", content, got, err)
		}
	}
}
