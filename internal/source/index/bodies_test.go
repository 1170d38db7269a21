package index

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/robotsaudit/robotsaudit/internal/source/robots"
	"github.com/robotsaudit/robotsaudit/internal/tools/testenv"
)

// onDisk lists sites whose files are named by their numbers, and returns a function that reads one.
func onDisk(t *testing.T, sites int, readPath func(string) (string, error)) func(site int) (string, error) {
	catalog := NewCatalog(readPath)
	t.Cleanup(catalog.Close)
	for i := range sites {
		testenv.Check(catalog.Add(&robots.File{Site: siteNumber(i), Path: fmt.Sprint(i), IsOnDisk: true}))
	}
	catalog.Seal()
	lookup := Lookup{Tables: []Table{catalog}}
	return func(site int) (string, error) { return testenv.Must(lookup.Find(siteNumber(site))).Read() }
}

func TestACatalogReadsAFileOnDiskAtMostTwice(t *testing.T) {
	reads := 0
	read := onDisk(t, 1, func(string) (string, error) {
		reads++
		return "#body", nil
	})
	for i := range 9 {
		if body := testenv.Must(read(0)); body != "#body" || reads != min(i+1, 2) {
			t.Errorf("got %q after %d reads", body, reads)
		}
	}
}

func TestAFileThatChangesDuringARunIsAnError(t *testing.T) {
	body := "Disallow: /"
	read := onDisk(t, 1, func(string) (string, error) { return body, nil })
	testenv.Must(read(0))
	body = ""
	if got, err := read(0); err == nil || !strings.Contains(err.Error(), "changed while it was in use") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWorkersReadBodiesWhileOthersAreSpooled(t *testing.T) {
	const sites, workers, rounds = 300, 4, 4
	bodyOf := func(path string) string { return path + strings.Repeat("#", 3*spoolMemory/sites) + path }
	var reads atomic.Int64
	read := onDisk(t, sites, func(path string) (string, error) {
		reads.Add(1)
		return bodyOf(path), nil
	})
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := range rounds * sites {
				site := (7*i + 31*worker) % sites
				if body, err := read(site); err != nil || body != bodyOf(fmt.Sprint(site)) {
					t.Errorf("site %d has %.20q, %v", site, body, err)
				}
			}
		})
	}
	group.Wait()
	if most := int64((workers + 1) * sites); reads.Load() > most { // all workers may be reading a file as it is spooled
		t.Errorf("%d reads, want at most %d", reads.Load(), most)
	}
}
