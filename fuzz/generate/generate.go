// Package generate makes robots.txt files, and questions that land on and
// beside each boundary of their rules. It shares no code with the engine.
package generate

import (
	"math/rand/v2"

	"github.com/robotsaudit/robotsaudit/fuzz/model"
)

// A Sample is one file and the questions to ask about it.
type Sample struct {
	Robots    string
	Questions []Question
}

// A Question is an agent and a URL. Those of one agent stand together.
type Question struct{ Agent, URL string }

// A Profile says what a sample may hold, and how many questions it has.
type Profile struct {
	Agents, URLs int
	// Wide goes beyond what the protocol sends to other parsers: User-Agent
	// headers, bare paths, raw control bytes and files at the size limit.
	Wide bool
}

var (
	// Portable suits any parser. Explaining is slow, so it asks little of many files.
	Portable = Profile{Agents: 2, URLs: 4}
	// Wide suits the model.
	Wide = Profile{Agents: 2, URLs: 16, Wide: true}
)

// A Generator yields the same samples for the same fields.
type Generator struct {
	Profile
	Seed uint64
	// Corpus holds files to mutate. It may be empty.
	Corpus []string
}

// Sample returns the sample with that index. It depends on no other.
func (g Generator) Sample(index uint64) Sample {
	d := g.dice(index)
	if len(g.Corpus) > 0 && d.oneIn(4) {
		return d.about(d.mutate(pick(d, g.Corpus...)))
	}
	file := d.file()
	if d.oneIn(10) {
		return d.about(d.mutate(file.text()))
	}
	return Sample{file.text(), d.questions(file.names, file.patterns)}
}

// About returns the questions with that index about a given file.
func (g Generator) About(index uint64, robots string) Sample { return g.dice(index).about(robots) }

// A quirk is a kind of oddity. Each sample allows only a few, since a file
// that is odd in every way shows a parser's commonest fault and hides the rest.
type quirk uint

const (
	lineEnds quirk = iota
	byteOrderMark
	padding
	keyCase
	brokenKeys
	comments
	blankLines
	records
	strayRules
	emptyRules
	oddNames
	wildcards
	anchors
	escapes
	punctuation
	oddPatterns
	indexPages
	oddURLs
	quirkCount
)

// dice make the choices for one sample.
type dice struct {
	*rand.Rand
	Profile
	allowed [quirkCount]bool
	// isCrowded asks many agents about many groups, so that a parser's caches come into play.
	isCrowded bool
}

func (g Generator) dice(index uint64) *dice {
	// The odd multiplier spreads consecutive indexes over the whole state.
	d := &dice{Rand: rand.New(rand.NewPCG(g.Seed, index*0x9E3779B97F4A7C15)), Profile: g.Profile}
	rarity := pick(d, 2, 4, 6, 10)
	for q := range d.allowed {
		d.allowed[q] = d.oneIn(rarity)
	}
	d.allowed[wildcards] = d.oneIn(2)
	d.allowed[anchors] = d.oneIn(3)
	d.isCrowded = d.Wide && d.oneIn(200)
	return d
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// odd says yes one time in n, if the sample allows the quirk.
func (d *dice) odd(q quirk, n int) bool { return d.allowed[q] && d.oneIn(n) }

func pick[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// about derives questions from the names and rules that a file mentions.
func (d *dice) about(robots string) Sample {
	names, patterns := []string{pick(d, commonNames...)}, []string{"/"}
	for _, line := range (model.Crawler{GooglesWay: true}).Lines(robots) {
		if line.IsRule() {
			patterns = append(patterns, line.Value)
		} else if name := plainName.FindString(line.Value); line.Kind == model.UserAgent && name != "" {
			names = append(names, name)
		}
	}
	return Sample{robots, d.questions(names, patterns)}
}

func (d *dice) questions(names, patterns []string) []Question {
	questions := make([]Question, 0, d.Agents*d.URLs)
	agents, urls := d.Agents, d.URLs
	if d.isCrowded {
		agents, urls = agents*urls, 1
	}
	for range agents {
		agent := d.agent(pick(d, names...))
		for range urls {
			questions = append(questions, Question{agent, d.url(pick(d, patterns...))})
		}
	}
	return questions
}
