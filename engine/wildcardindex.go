package engine

import (
	"math/bits"

	"github.com/robotsaudit/robotsaudit/engine/internal/ascii"
)

// A signature has a bit for each byte of a text, and two for each pair of
// neighbours. A pattern can match only a path whose signature includes its
// own, so a signature filters and never decides.
type signature struct{ bytes, pairs, morePairs uint64 }

// bitOf is quicker than a shift.
var bitOf = func() (bits [256]uint64) {
	for i := range bits {
		bits[i] = 1 << (i % 64)
	}
	return bits
}()

// add adds a text in which every byte stands for itself.
func (s *signature) add(text string) {
	if text == "" {
		return
	}
	previous := text[0]
	bytes, pairs, morePairs := s.bytes|bitOf[previous], s.pairs, s.morePairs
	for _, c := range []byte(text[1:]) {
		bytes |= bitOf[c]
		pairs |= bitOf[previous*5+c]
		morePairs |= bitOf[previous+c*9]
		previous = c
	}
	s.bytes, s.pairs, s.morePairs = bytes, pairs, morePairs
}

func (s *signature) includes(o *signature) bool {
	return o.bytes&^s.bytes|o.pairs&^s.pairs|o.morePairs&^s.morePairs == 0
}

// A wildcardIndex tries only the patterns that their signatures let through.
// Where there are many, each also goes into the bucket of one run of three bytes
// in its text, and a search visits only the buckets of the path's own runs.
type wildcardIndex struct {
	patterns []pattern
	entries  []wildcardEntry // by pattern
	// These hold 1 + the index of the first pattern of a list.
	unfiled int32
	buckets []int32 // by the hash of three bytes
}

type wildcardEntry struct {
	signature signature
	next      int32
}

const (
	fewToFile  = 48
	maxBuckets = 4096
)

func (x *wildcardIndex) bucketAt(text string, i int) uint32 {
	return (uint32(text[i]) | uint32(text[i+1])<<8 | uint32(text[i+2])<<16) * 0x9e3779b1 >> 20 & uint32(len(x.buckets)-1)
}

func newWildcardIndex(patterns []pattern) wildcardIndex {
	x := wildcardIndex{patterns: patterns, entries: make([]wildcardEntry, len(patterns))}
	if len(patterns) > fewToFile {
		x.buckets = make([]int32, min(maxBuckets, 8<<bits.Len(uint(len(patterns)))))
	}
	// A run that many patterns hold is common in the site's URLs too, so each
	// pattern goes into the bucket of its rarest run so far.
	seen := make([]int32, len(x.buckets))
	for i := range patterns {
		e, list, least := &x.entries[i], &x.unfiled, int32(1<<31-1)
		for text, start := patterns[i].text, 0; start < len(text); {
			end := ascii.IndexFrom(text, start, '*')
			e.signature.add(text[start:end])
			for ; start+3 <= end && x.buckets != nil; start++ {
				bucket := x.bucketAt(text, start)
				seen[bucket]++
				if seen[bucket] <= least {
					list, least = &x.buckets[bucket], seen[bucket]
				}
			}
			start = end + 1
		}
		e.next, *list = *list, int32(i+1)
	}
	return x
}

func (x *wildcardIndex) search(s *search) {
	var has signature
	has.add(s.path)
	if x.buckets != nil {
		x.searchBuckets(s, &has)
		return
	}
	entries := x.entries
	for i := range entries {
		if has.includes(&entries[i].signature) {
			x.try(s, i)
		}
	}
}

func (x *wildcardIndex) searchBuckets(s *search, has *signature) {
	x.searchList(s, has, x.unfiled)
	var visited [maxBuckets / 64]uint64
	for i := range len(s.path) - 2 {
		bucket := x.bucketAt(s.path, i) % maxBuckets
		if first := x.buckets[bucket]; first != 0 && visited[bucket/64]&(1<<(bucket%64)) == 0 {
			visited[bucket/64] |= 1 << (bucket % 64)
			x.searchList(s, has, first)
		}
	}
}

func (x *wildcardIndex) searchList(s *search, has *signature, at int32) {
	for ; at != 0; at = x.entries[at-1].next {
		if has.includes(&x.entries[at-1].signature) {
			x.try(s, int(at-1))
		}
	}
}

func (x *wildcardIndex) try(s *search, i int) {
	p := &x.patterns[i]
	s.tried++
	s.triedBytes += len(p.text)
	s.try(p)
}
