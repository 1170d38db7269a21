package index

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/output/scratch"
	"github.com/robotsaudit/robotsaudit/internal/site"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
	"github.com/robotsaudit/robotsaudit/internal/tools/testenv"
)

func TestMain(m *testing.M) {
	defer scratch.Remove()
	m.Run()
}

func siteNumber(i int) site.Site {
	return site.Site{Scheme: "https", Host: fmt.Sprint("site", i, ".example")}
}

// bodyNumber gives two sites each body, and makes it hard to pack.
func bodyNumber(i, length int) string {
	r := rand.New(rand.NewPCG(uint64(i/2), 0))
	body := fmt.Appendf(nil, "User-agent: *\nDisallow: /%d\n#", i/2)
	for len(body) < length {
		body = fmt.Appendf(body, "%x", r.Uint64())
	}
	return string(body)
}

func fileNumber(i, length int) *robots.File {
	file := robots.InMemory(siteNumber(i).String(), bodyNumber(i, length), engine.Fetch{Status: 200})
	file.Site = siteNumber(i)
	return file
}

func write(t *testing.T, sites, length int) (path string, counts Counts) {
	path = filepath.Join(t.TempDir(), "test.idx")
	job := Job{Workers: 3, Stored: func(*robots.File, error) {}, Files: func(yield func(*robots.File, error) bool) {
		for i := 0; i < sites && yield(fileNumber(i, length), nil); {
			i++
		}
	}}
	return path, testenv.Must(job.Write(t.Context(), path))
}

// readAll returns the first failure, and fails the test for any wrong answer.
func readAll(t *testing.T, table Table, sites, length int) error {
	check := func(i int, file *robots.File, err error) error {
		if err != nil {
			return err
		}
		body, err := file.Read()
		if robots.IsFatal(err) {
			return err
		}
		if body != bodyNumber(i, length) || file.Site != siteNumber(i) || file.ID.Fetch.Status != 200 {
			t.Errorf("site %d has %+v with the body %.40q", i, file, body)
		}
		return nil
	}
	lookup, listed := Lookup{Tables: []Table{table}}, 0
	for i := range sites {
		file, err := lookup.Find(siteNumber(i))
		if err := check(i, file, err); err != nil {
			return err
		}
	}
	for file, err := range table.Files() {
		if err := check(listed, file, err); err != nil {
			return err
		}
		listed++
	}
	missing, err := lookup.Find(siteNumber(sites))
	if listed != sites || err == nil && missing != robots.Missing {
		t.Errorf("%d of %d sites are listed, and another has %+v", listed, sites, missing)
	}
	return err
}

// The largest needs several transactions, and the temporary file of a catalog.
func TestEverySiteIsFoundAtAnySize(t *testing.T) {
	for _, sites := range []int{1, 8, 9, 300, 6000} {
		const length = 3000
		path, counts := write(t, sites, length)
		if want := (Counts{sites, sites, (sites + 1) / 2}); counts != want {
			t.Errorf("got %+v, want %+v", counts, want)
		}
		catalog := NewCatalog(nil)
		for i := range sites {
			testenv.Check(catalog.Add(fileNumber(i, length)))
		}
		stored := testenv.Must(Open(path))
		var readers sync.WaitGroup
		for _, table := range []Table{stored, stored, catalog, catalog} {
			readers.Go(func() { testenv.Check(readAll(t, table, sites, length)) })
		}
		readers.Wait()
		stored.Close()
		catalog.Close()
	}
}

func TestEntriesAreSortedBeyondMemory(t *testing.T) {
	var sorter siteSorter
	var e encoder
	defer sorter.spool.close()
	const sites = 20_000
	for i := range 2 * sites {
		file := &robots.File{Site: siteNumber(i % sites), Name: strings.Repeat("n", 500)}
		testenv.Check(sorter.add(e.appendEntry(nil, file, noBody, robots.ErrNoFile)))
	}
	counted, last := 0, map[site.Site]int{}
	testenv.Check(sorter.sort(func(number int, run []byte, sites int) error {
		counted += sites
		for entry := range entriesIn(run) {
			file, _ := decode(entry, "", e.names)
			if runOf(hashOf(keyIn(entry)), sorter.bits()) != number || file.ID.Record <= last[file.Site] {
				t.Fatalf("%+v is out of place in run %d", file, number)
			}
			last[file.Site] = file.ID.Record
		}
		return nil
	}))
	if counted != sites || len(last) != sites || sorter.spool.file == nil {
		t.Errorf("%d sites were counted and %d found, with the temporary file %v", counted, len(last), sorter.spool.file)
	}
}

const pageSize = 4096

// hasBranchToItself finds the one kind of damage that cannot be caught. The store
// follows such a page until the stack overflows, which ends the process with status 2.
func hasBranchToItself(file []byte) bool {
	const elementSize, isBranch = 16, 1
	for page := range slices.Chunk(file[:len(file)/pageSize*pageSize], pageSize) {
		id, flags := page[:8], page[8]
		for element := range slices.Chunk(page[elementSize:], elementSize) {
			if flags == isBranch && slices.Equal(element[8:], id) {
				return true
			}
		}
	}
	return false
}

func TestDamageIsAnErrorAndNeverAnAnswer(t *testing.T) {
	const sites, length = 150, 200
	path, _ := write(t, sites, length)
	sound := []byte(testenv.Read(t, path))
	r, noticed := rand.New(rand.NewPCG(7, 8)), 0
	const trials = 600
	for trial := range trials {
		damaged, page := slices.Clone(sound), r.IntN(len(sound)/pageSize)*pageSize
		switch trial % 5 {
		case 0:
			damaged = damaged[:r.IntN(len(damaged))]
		case 1:
			clear(damaged[page:][:pageSize])
		case 2:
			copy(damaged[page:][:pageSize], sound[r.IntN(len(sound)/pageSize)*pageSize:])
		case 3: // where a page says what it holds
			damaged[page+r.IntN(100)] ^= 1 << r.IntN(8)
		default:
			damaged[r.IntN(len(damaged))] ^= 1 << r.IntN(8)
		}
		if hasBranchToItself(damaged) {
			continue
		}
		damagedPath := fmt.Sprint(path, trial)
		testenv.Check(os.WriteFile(damagedPath, damaged, 0o666))
		stored, err := Open(damagedPath)
		if err == nil {
			err = readAll(t, stored, sites, length)
			stored.Close()
		}
		if err != nil && (!robots.IsFatal(err) || !strings.Contains(err.Error(), "is damaged")) {
			t.Errorf("trial %d: %v", trial, err)
		}
		if err != nil {
			noticed++
		}
	}
	if noticed < trials/2 { // the rest hit bytes that nothing reads
		t.Errorf("only %d of %d were noticed", noticed, trials)
	}
}

func TestALaterVersionIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "later.idx")
	store := testenv.Must(createStore(path))
	testenv.Check(store.put(headerSection, 0, testenv.Must(json.Marshal(header{Format: formatName, Version: version + 1}))))
	testenv.Check(store.commit())
	testenv.Check(store.close())
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "upgrade robots-batch") {
		t.Errorf("got %v", err)
	}
}
