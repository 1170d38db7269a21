package compare

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/internal/ascii"
	"github.com/robotsaudit/robotsaudit/engine/internal/values"
)

// Agents returns the crawlers to ask about to cover everyone: [engine.Wildcard]
// for any other, the known crawlers that can fare differently from it, and the
// other names in the files.
func Agents(d engine.Dialect, files ...*engine.File) []engine.Agent {
	table := crawlerTables()[d]()
	reading := table.anyone.Reading() // that of a crawler outside the table
	known := slices.Clone(table.special)
	var others []engine.Agent
	seen := map[string]bool{"": true, engine.Wildcard: true}
	for _, file := range files {
		for line := range file.Lines(reading) {
			if line.Kind != engine.UserAgent {
				continue
			}
			known = table.appendNamed(known, line.Value, reading)
			// "Sogou web spider/4.0" names Sogou web spider, and Sogou too.
			for _, name := range [...]string{values.IntendedName(line.Value), values.Token(line.Value), values.TokenBeforeDigit(line.Value)} {
				if seen[ascii.Lower(name)] || !reading.Names(line.Value, name) {
					continue
				}
				a, err := d.NamedAgent(name) // drops a version, as in "Web Copier 2.5"
				key := ascii.Lower(a.Name())
				if err == nil && !seen[key] && !isKnown(a.Name()) {
					others = append(others, a)
				}
				seen[key] = true
			}
		}
	}

	slices.SortFunc(known, func(a, b *knownAgent) int { return a.position - b.position })
	agents := make([]engine.Agent, 0, 1+len(known)+len(others))
	agents = append(agents, table.anyone)
	for _, a := range slices.Compact(known) {
		agents = append(agents, a.Agent)
	}
	return append(agents, others...)
}

func isKnown(name string) bool {
	crawler, found := engine.LookupCrawler(name)
	return found && ascii.EqualFold(name, crawler.Name) // else it is only an alias
}
