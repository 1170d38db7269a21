package engine

import (
	"hash/maphash"
	"math/bits"
)

// A prefixIndex is a hash table of plain prefixes. A search looks up each
// prefix of the path that is as long as some pattern and ends like it.
// Unlike a sorted list it is built in linear time, which matters because most
// files are asked only a few questions.
type prefixIndex struct {
	patterns []pattern
	endings  []uint32 // by length - 1: a bit for the last byte of each pattern
	slots    []uint32 // open addressing: 1 + the index of the best pattern with a text
	equals   []uint32 // by pattern: 1 + the index of the next with the same text
}

var prefixSeed = maphash.MakeSeed()

func ending(last byte) uint32 { return 1 << ((last ^ last>>5) & 31) }

func newPrefixIndex(patterns []pattern) prefixIndex {
	longest := 0
	for i := range patterns {
		longest = max(longest, len(patterns[i].text))
	}
	slots := 1 << bits.Len(uint(2*len(patterns)))
	space := make([]uint32, longest+slots+len(patterns))
	x := prefixIndex{patterns, space[:longest], space[longest : longest+slots], space[longest+slots:]}

	for i := range patterns {
		p := &patterns[i]
		x.endings[len(p.text)-1] |= ending(p.text[len(p.text)-1])
		link := x.slot(p.text)
		if best := *link; best != 0 && patterns[best-1].rank > p.rank {
			link = &x.equals[best-1]
		}
		x.equals[i], *link = *link, uint32(i+1)
	}
	return x
}

// slot returns where text is in the table, or where it would go.
func (x *prefixIndex) slot(text string) *uint32 {
	for h := maphash.String(prefixSeed, text); ; h++ {
		slot := &x.slots[h&uint64(len(x.slots)-1)]
		if *slot == 0 || x.patterns[*slot-1].text == text {
			return slot
		}
	}
}

func (x *prefixIndex) search(s *search) {
	path := s.path
	for i, endings := range x.endings[:min(len(x.endings), len(path))] {
		if endings&ending(path[i]) == 0 {
			continue
		}
		for at := *x.slot(path[:i+1]); at != 0; at = x.equals[at-1] {
			s.found(x.patterns[at-1].rank)
			if s.all == nil {
				break
			}
		}
	}
}
