package compare

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/internal/ascii"
	"github.com/robotsaudit/robotsaudit/engine/internal/values"
)

// A crawlerIndex finds the known crawlers that a line may name, in any dialect,
// so that a file costs nothing for the many that it does not name.
type crawlerIndex struct {
	names []string
	// These hold positions in names.
	special []int            // those that are special in the default dialect, which alone makes any so
	byKey   map[string][]int // each under the key of its name, and of its fallback
}

var knownCrawlers = sync.OnceValue(func() *crawlerIndex {
	crawlers := engine.Crawlers()
	index := &crawlerIndex{names: make([]string, len(crawlers)), byKey: make(map[string][]int, len(crawlers))}
	for i, crawler := range crawlers {
		index.names[i] = crawler.Name
		a, _ := engine.Auto.NamedAgent(crawler.Name) // a test holds the table to valid names
		if isSpecial(a) {
			index.special = append(index.special, i)
		}
		for _, name := range [...]string{crawler.Name, crawler.Fallback} {
			if key := keyOf(name); name != "" {
				index.byKey[key] = append(index.byKey[key], i)
			}
		}
	}
	return index
})

// isSpecial reports whether a crawler differs from any other even where no line names it.
func isSpecial(a engine.Agent) bool {
	return len(a.Habits()) > 0 || !slices.Contains(a.Names(), engine.Wildcard)
}

// keyOf is the same for a name, for its parts before a hyphen, and for every value that names one of those.
func keyOf(name string) string {
	start, _, _ := strings.Cut(values.TokenBeforeDigit(name), "-")
	return ascii.Lower(start)
}

// A crawlerTable holds the known crawlers as one dialect sees them. Each is made when it is first needed.
type crawlerTable struct {
	anyone  engine.Agent
	special []*knownAgent
	agents  []atomic.Pointer[knownAgent] // by position
}

type knownAgent struct {
	engine.Agent
	position int
	names    []string // those that it obeys
}

var crawlerTables = sync.OnceValue(func() map[engine.Dialect]func() *crawlerTable {
	tables := map[engine.Dialect]func() *crawlerTable{}
	for _, d := range engine.Dialects() {
		tables[d] = sync.OnceValue(func() *crawlerTable { return newCrawlerTable(d) })
	}
	return tables
})

func newCrawlerTable(d engine.Dialect) *crawlerTable {
	t := &crawlerTable{agents: make([]atomic.Pointer[knownAgent], len(knownCrawlers().names))}
	t.anyone, _ = d.NamedAgent(engine.Wildcard) // cannot fail
	for _, position := range knownCrawlers().special {
		if a := t.agentAt(position); isSpecial(a.Agent) {
			t.special = append(t.special, a)
		}
	}
	return t
}

func (t *crawlerTable) agentAt(position int) *knownAgent {
	if t.agents[position].Load() == nil {
		a, _ := t.anyone.Dialect().NamedAgent(knownCrawlers().names[position]) // a test holds the table to valid names
		t.agents[position].CompareAndSwap(nil, &knownAgent{a, position, a.Names()})
	}
	return t.agents[position].Load()
}

// appendNamed appends the crawlers that obey a User-agent line.
func (t *crawlerTable) appendNamed(known []*knownAgent, value string, r engine.Reading) []*knownAgent {
	isNamed := func(name string) bool { return name != engine.Wildcard && r.Names(value, name) }
	for _, position := range knownCrawlers().byKey[keyOf(value)] {
		if a := t.agentAt(position); slices.ContainsFunc(a.names, isNamed) {
			known = append(known, a)
		}
	}
	return known
}
