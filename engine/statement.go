package engine

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/engine/internal/values"
)

// A statement is what one or more Content-Signal or Content-Usage lines say together.
type statement struct {
	choices    [keyCount]choice
	asWritten  string // of the first line, without its path
	entry      int32  // of that line
	isCombined bool
}

// The keys of a statement are the uses, then Content-Signal's "use".
const (
	keyExtent = UseAIInput + 1
	keyCount  = keyExtent + 1
)

// A choice is one key's value, and the entry of the line that gave it.
type choice struct {
	level uint8 // 0 if unstated, and greater the more it restricts; for a use, its Answer
	entry int32
}

func (c *choice) add(other choice) {
	if other.level > c.level || other.level == c.level && other.entry < c.entry {
		*c = other
	}
}

func (s *statement) add(other *statement) {
	for key := range s.choices {
		s.choices[key].add(other.choices[key])
	}
	s.isCombined = true
}

// A vocabulary has a directive's words, in the order that they are written.
type vocabulary struct {
	terms []term
	texts func() []string // of every combination of levels, so that combining allocates nothing
}

type term struct {
	key    Use
	name   string
	values []string // by level - 1
}

var (
	signalVocabulary = newVocabulary(
		term{UseSearch, "search", []string{"yes", "no"}},
		term{UseAIInput, "ai-input", []string{"yes", "no"}},
		term{UseTraining, "ai-train", []string{"yes", "no"}},
		term{keyExtent, "use", []string{"full", "reference", "immediate"}},
	)
	usageVocabulary = newVocabulary(
		term{UseTraining, "train-ai", []string{"y", "n"}},
		term{UseSearch, "search", []string{"y", "n"}},
	)
)

// bitsPerLevel is the room for each key's level in an index into a vocabulary's texts.
const bitsPerLevel = 2

func newVocabulary(terms ...term) vocabulary {
	return vocabulary{terms, sync.OnceValue(func() []string {
		texts := make([]string, 1<<(bitsPerLevel*keyCount))
		for levels := range texts {
			var items []string
			for _, t := range terms {
				level := levels >> (bitsPerLevel * t.key) % (1 << bitsPerLevel)
				if level > 0 && level <= len(t.values) {
					items = append(items, t.name+"="+t.values[level-1])
				}
			}
			texts[levels] = strings.Join(items, ", ")
		}
		return texts
	})}
}

func (s *statement) textIn(v *vocabulary) string {
	if !s.isCombined {
		return s.asWritten
	}
	levels := 0
	for key, c := range s.choices {
		levels |= int(c.level) << (bitsPerLevel * key)
	}
	return v.texts()[levels]
}

// newStatement reads the preferences of one line. Unknown keys and values state nothing.
func newStatement(kind Kind, preferences string, entry int32) statement {
	v, items := &signalVocabulary, values.Signals(preferences)
	if kind == ContentUsage {
		members, ok := values.Dictionary(preferences)
		if !ok {
			return statement{entry: entry}
		}
		v, items = &usageVocabulary, maps.All(members)
	}
	s := statement{asWritten: preferences, entry: entry}
	for name, value := range items {
		for _, t := range v.terms {
			if t.name == name {
				s.choices[t.key].add(choice{uint8(slices.Index(t.values, value) + 1), entry})
			}
		}
	}
	return s
}

// A statementSet finds what the lines of one directive state for a path.
type statementSet struct {
	statements []statement // one for each distinct path
	// paths has the index of a statement in place of an entry. A plain path ranks
	// above the others of its length, since at most one such can match.
	paths ruleSet
	// wild holds the paths that are not plain, by length. Any of them may tie with the best.
	wild map[int][]pattern
}

func (m *Matcher) newStatementSet(entries []int32) statementSet {
	if entries == nil {
		return statementSet{}
	}
	// Crawlers share matchers, so no operator's way to measure a rule applies here.
	pathSyntax := &dialects[m.dialect].syntax
	set := statementSet{wild: map[int][]pattern{}}
	var paths []pattern
	indexOf := map[pattern]int{}
	for _, i := range entries {
		e := &m.file.entries[i]
		path, preferences := values.SplitPath(m.file.value(e))
		if preferences == "" && e.kind == ContentSignal {
			continue
		}
		s := newStatement(e.kind, preferences, i)
		var p pattern
		pathSyntax.compile(&p, path, false, 0)
		if index, seen := indexOf[p]; seen {
			set.statements[index].add(&s)
			continue
		}
		indexOf[p] = len(set.statements)

		length := p.rank.length()
		isPlain := p.isPrefix() && len(p.text) == length
		p.rank = makeRank(length, isPlain, int32(len(set.statements)))
		if !isPlain {
			set.wild[length] = append(set.wild[length], p)
		}
		paths = append(paths, p)
		set.statements = append(set.statements, s)
	}
	set.paths = *newRuleSet(paths)
	return set
}

func (set *statementSet) find(path string) (s statement, found bool) {
	best := search{path: path}
	set.paths.search(&best)
	if best.best == 0 {
		return s, false
	}
	s = set.statements[best.best.entry()]
	for _, p := range set.wild[best.best.length()] {
		if p.rank != best.best && p.matches(path) {
			s.add(&set.statements[p.rank.entry()])
		}
	}
	return s, true
}
