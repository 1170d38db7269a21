package engine

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/engine/internal/ascii"
)

// A rank orders rules so that the greatest wins: the longest, then Allow, then
// the earlier line. It also identifies its line. Zero is no rule.
type rank uint64

const (
	rankAllows    = 1 << 31
	rankEntryMask = rankAllows - 1
)

// lengthOfEmpty ranks an empty Disallow below a rule of length 0.
const lengthOfEmpty = -1

func makeRank(length int, allows bool, entry int32) rank {
	r := rank(length-lengthOfEmpty)<<32 | rank(rankEntryMask-entry)
	if allows {
		r |= rankAllows
	}
	return r
}

func (r rank) length() int  { return int(r>>32) + lengthOfEmpty }
func (r rank) allows() bool { return r&rankAllows != 0 }
func (r rank) entry() int   { return int(rankEntryMask - r&rankEntryMask) }

// A pattern is a rule as it is matched.
type pattern struct {
	text     string // rewritten, without the final $ and without stars that change nothing
	rank     rank
	head     int32 // the length of the text before its first star
	anchored bool
}

// isPrefix reports whether the pattern is a plain prefix.
func (p *pattern) isPrefix() bool { return int(p.head) == len(p.text) && !p.anchored }

// appendPatterns appends what a rule's line means: usually one pattern, two if
// it allows an index page, and in most dialects none if it is empty.
func (s *syntax) appendPatterns(patterns []pattern, value string, allows bool, entry int32) []pattern {
	if value == "" {
		switch {
		case allows || s.emptyDisallow == emptyMatchesNothing:
			return patterns
		case s.emptyDisallow == emptyIsReported:
			return append(patterns, pattern{rank: makeRank(lengthOfEmpty, true, entry)})
		}
		value, allows = "/", true
	}
	patterns = append(patterns, pattern{})
	text := s.compile(&patterns[len(patterns)-1], value, allows, entry)
	if allows && s.indexPage {
		if folder, ok := indexPageFolder(text); ok {
			patterns = append(patterns, pattern{})
			s.finish(&patterns[len(patterns)-1], folder, true, true, allows, entry)
		}
	}
	return patterns
}

const indexPageName = "index.htm"

func indexPageFolder(text string) (string, bool) {
	slash := strings.LastIndexByte(text, '/')
	return text[:slash+1], slash >= 0 && strings.HasPrefix(text[slash+1:], indexPageName)
}

// compile sets p to a value's pattern, and returns the rewritten text. A final $ is no part of that.
func (s *syntax) compile(p *pattern, value string, allows bool, entry int32) string {
	text, anchored := strings.CutSuffix(value, "$")
	found := s.patterns.bytes.ClassesIn(text)
	if found&mayBeRewritten != 0 {
		text = s.patterns.rewrite(text)
	}
	s.finish(p, text, anchored, found&isStar != 0, allows, entry)
	return text
}

func (s *syntax) finish(p *pattern, text string, anchored, mayHaveStar, allows bool, entry int32) {
	length, head := len(text), len(text)
	if s.plainLength {
		length -= strings.Count(text, "*")
	} else if anchored {
		length++
	}
	if mayHaveStar {
		for text != "" && text[len(text)-1] == '*' {
			text, anchored = text[:len(text)-1], false
		}
		head = ascii.IndexFrom(text, 0, '*')
	}
	p.text, p.rank, p.head, p.anchored = text, makeRank(length, allows, entry), int32(head), anchored
}

// matches takes each piece between stars at its first occurrence, which leaves
// the most room for the rest, so it never backtracks.
func (p *pattern) matches(path string) bool {
	head := int(p.head)
	if len(path) < head || path[:head] != p.text[:head] {
		return false
	}
	if head == len(p.text) {
		return !p.anchored || len(path) == head
	}
	path = path[head:]
	for rest := p.text[head+1:]; ; {
		end := ascii.IndexFrom(rest, 0, '*')
		if end == len(rest) && p.anchored {
			return strings.HasSuffix(path, rest)
		}
		at := strings.Index(path, rest[:end])
		if at < 0 || end == len(rest) {
			return at >= 0
		}
		path, rest = path[at+end:], rest[end+1:]
	}
}
