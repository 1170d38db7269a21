package engine

import "math/bits"

// A signature has a bit for the hash of each pair of neighbouring bytes. A
// pattern can match only a path whose signature includes its own, so a
// signature filters and never decides.
type signature [4]uint64

func pairBit(a, b byte) uint8 { return a*37 + b }

func (s *signature) add(bit uint8) { s[bit>>6] |= 1 << (bit & 63) }

func (s *signature) includes(o *signature) bool {
	return (o[0]&^s[0])|(o[1]&^s[1])|(o[2]&^s[2])|(o[3]&^s[3]) == 0
}

// A wildcardIndex files each pattern under one bit of its signature. A search
// visits only the bits that the path has.
type wildcardIndex struct {
	patterns []pattern
	entries  []wildcardEntry // by pattern
	first    *[256]int32     // by bit: 1 + the index of a pattern filed there
	used     signature       // the bits that have patterns
}

type wildcardEntry struct {
	signature signature
	next      int32 // 1 + the index of another pattern under the same bit
}

// newWildcardIndex also returns the patterns without a pair of bytes, such as /*?.
func newWildcardIndex(patterns []pattern) (x wildcardIndex, unindexed []pattern) {
	x = wildcardIndex{patterns: patterns, entries: make([]wildcardEntry, len(patterns)), first: new([256]int32)}
	// A pair that many patterns hold is common in the site's URLs too, so each
	// pattern goes under the pair that was seen least before it.
	var seen [256]int32
	for i := range patterns {
		text, e := patterns[i].text, &x.entries[i]
		rarest := -1
		for j := 1; j < len(text); j++ {
			if text[j-1] == '*' || text[j] == '*' {
				continue
			}
			bit := pairBit(text[j-1], text[j])
			e.signature.add(bit)
			if seen[bit]++; rarest < 0 || seen[bit] <= seen[uint8(rarest)] {
				rarest = int(bit)
			}
		}
		if rarest < 0 {
			unindexed = append(unindexed, patterns[i])
			continue
		}
		x.used.add(uint8(rarest))
		e.next, x.first[rarest] = x.first[rarest], int32(i+1)
	}
	return x, unindexed
}

func (x *wildcardIndex) search(s *search) {
	var has signature
	for path, i := s.path, 1; i < len(path); i++ {
		has.add(pairBit(path[i-1], path[i]))
	}
	for w := range has {
		for set := has[w] & x.used[w]; set != 0; set &= set - 1 {
			for at := x.first[w<<6|bits.TrailingZeros64(set)]; at != 0; at = x.entries[at-1].next {
				if has.includes(&x.entries[at-1].signature) {
					s.try(&x.patterns[at-1])
				}
			}
		}
	}
}
