// Package adapters holds the scripts that make other languages' parsers speak
// the protocol. They are embedded, so an installed robots-diff needs no clone.
package adapters

import _ "embed" // for the scripts

var (
	//go:embed python_parsers.py
	python string
	//go:embed robots-parser.js
	javaScript string
)

// SourceVariable is the environment variable from which a Command takes its
// Source. That spares a temporary file, and quoting for two kinds of shell.
const SourceVariable = "ROBOTS_ADAPTER"

// An Adapter runs one parser. With the further argument "version", Command
// prints the parser's version and ends.
type Adapter struct{ Name, Command, Source string }

const (
	runPython = `python3 -P -c "import os; exec(os.environ['` + SourceVariable + `'])"`
	runNode   = `node -e "eval(process.env.` + SourceVariable + `)"`
)

// All lists the adapters.
var All = []Adapter{
	{"protego", runPython + " protego", python},
	{"robots-parser", runNode, javaScript},
	{"urllib", runPython + " urllib", python},
}
