// Package jsonscan picks a few fields out of a line of JSON. It checks the line's
// structure but not the spelling of the values that it passes over, which lets it
// skip a string at the speed of a search for its closing quote.
package jsonscan

import (
	"bytes"
	"strings"
)

// A Picker finds the same fields in many lines. It is not safe for concurrent use.
type Picker struct {
	root   object
	values [][]byte
	ranks  []int // of the paths that gave the values
}

// An object is what is known of the members at one path.
type object struct {
	members map[string]*member
	start   member // stands before the first member
	// Any other key belongs to otherField if isOther, which may be nil, says so.
	isOther    func(key string) bool
	otherField int
}

// A member is a key of an object.
type member struct {
	field, rank int // field is unwanted, or an index into the picker's values
	inner       *object

	// Lines tend to have their keys in one order, so each key predicts the next.
	next    *member
	literal []byte // the key as it was last written, up to its value
}

const (
	unwanted = -1
	// These bound what lines with ever new keys make a picker remember.
	maxMembers = 256
	maxLiteral = 128
)

// NewPicker takes, for each field, the paths where it may stand, the best one
// first. A path is keys with dots between them, such as "request.uri".
func NewPicker(fields ...[]string) *Picker {
	p := &Picker{values: make([][]byte, len(fields)), ranks: make([]int, len(fields))}
	for field, paths := range fields {
		for rank, path := range paths {
			m := p.root.memberAt(strings.Split(path, "."))
			m.field, m.rank = field, rank
		}
	}
	return p
}

// Add adds a field by the keys that lead to it, which may hold dots.
func (p *Picker) Add(keys []string) {
	p.root.memberAt(keys).field = len(p.values)
	p.values, p.ranks = append(p.values, nil), append(p.ranks, 0)
}

// AddAny adds one field for all the top-level keys that no other field has and that match. Call it at most once.
func (p *Picker) AddAny(matches func(key string) bool) {
	p.root.isOther, p.root.otherField = matches, len(p.values)
	p.values, p.ranks = append(p.values, nil), append(p.ranks, 0)
}

func (o *object) memberAt(keys []string) *member {
	key, rest := keys[0], keys[1:]
	m := o.members[key]
	if m == nil {
		m = o.add(key)
	}
	if len(rest) == 0 {
		return m
	}
	if m.inner == nil {
		m.inner = &object{}
	}
	return m.inner.memberAt(rest)
}

func (o *object) add(key string) *member {
	if o.members == nil {
		o.members = map[string]*member{}
	}
	o.members[key] = o.newMember(key)
	return o.members[key]
}

func (o *object) newMember(key string) *member {
	if o.isOther != nil && o.isOther(key) {
		return &member{field: o.otherField}
	}
	return &member{field: unwanted}
}

// Pick returns each field as it is written, or nil where it is absent or null.
// The next call reuses the slice. It fails unless the line is one whole object.
func (p *Picker) Pick(line []byte) (values [][]byte, ok bool) {
	clear(p.values)
	at := skipSpace(line, 0)
	if at == len(line) || line[at] != '{' {
		return nil, false
	}
	end := p.readObject(&p.root, line, at)
	if end == broken || skipSpace(line, end) < len(line) {
		return nil, false
	}
	return p.values, true
}

// readObject starts at a brace, and returns the offset after the one that closes it.
func (p *Picker) readObject(o *object, line []byte, at int) int {
	at = skipSpace(line, at+1)
	if at < len(line) && line[at] == '}' {
		return at + 1
	}
	for previous := &o.start; ; {
		m := previous.next
		if m != nil && bytes.HasPrefix(line[at:], m.literal) {
			at += len(m.literal)
		} else {
			m, at = o.readKey(previous, line, at)
		}
		if at == broken {
			return broken
		}
		at = p.readValue(m, line, skipSpace(line, at))
		if at == broken {
			return broken
		}
		at = skipSpace(line, at)
		switch {
		case at < len(line) && line[at] == ',':
			previous = m
			at++
		case at < len(line) && line[at] == '}':
			return at + 1
		default:
			return broken
		}
	}
}

// readKey reads up to the colon, and notes that this key followed previous.
func (o *object) readKey(previous *member, line []byte, at int) (*member, int) {
	start := skipSpace(line, at)
	if start == len(line) || line[start] != '"' {
		return nil, broken
	}
	end := stringEnd(line, start)
	if end == broken {
		return nil, broken
	}
	colon := skipSpace(line, end)
	if colon == len(line) || line[colon] != ':' {
		return nil, broken
	}

	key, _ := Text(line[start:end])
	literal := line[at : colon+1]
	m := o.members[string(key)]
	switch {
	case m != nil:
	case len(o.members) < maxMembers && len(literal) <= maxLiteral:
		m = o.add(string(key))
	default:
		return o.newMember(string(key)), colon + 1
	}
	if len(literal) <= maxLiteral {
		m.literal = append(m.literal[:0], literal...)
		previous.next = m
	}
	return m, colon + 1
}

func (p *Picker) readValue(m *member, line []byte, at int) int {
	switch {
	case at == len(line):
		return broken
	case line[at] == '{' && m.inner != nil:
		return p.readObject(m.inner, line, at)
	}
	end := valueEnd(line, at)
	if m.field == unwanted || end == broken || line[at] == 'n' {
		return end
	}
	if p.values[m.field] == nil || m.rank <= p.ranks[m.field] {
		p.values[m.field], p.ranks[m.field] = line[at:end], m.rank
	}
	return end
}
