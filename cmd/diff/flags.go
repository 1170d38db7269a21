package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
	"github.com/robotsaudit/robotsaudit/fuzz/references"
	"github.com/robotsaudit/robotsaudit/fuzz/report"
	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

// comparisonFlags say whom to ask and what counts as failure. Every command has them.
type comparisonFlags struct {
	names, commands []string
	commandName     string
	options         references.Options
	dialect, known  string
	strict          bool
}

func (f *comparisonFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.names, "ref", nil, "compare with this `NAME`, repeatable (default temoto): "+strings.Join(references.Names(), ", "))
	flags.StringArrayVar(&f.commands, "ref-cmd", nil, "compare with the program that this shell `COMMAND` starts")
	flags.StringVar(&f.commandName, "ref-name", "external", "what reports call the --ref-cmd program")
	flags.DurationVar(&f.options.Timeout, "timeout", 2*time.Second, "how long a program may take over one answer")
	flags.StringVar(&f.options.Peers, "peers", ".tools/peers", "the `FOLDER` that make peers filled, searched before the system")
	flags.StringVar(&f.dialect, "dialect", string(model.RFC9309), fmt.Sprintf("the engine's dialect, one of %v", model.Dialects))
	flags.StringVar(&f.known, "known", "", "accept the causes in this `FILE`, a copy of some divergences.csv")
	flags.BoolVar(&f.strict, "strict", false, "also fail on differences that the RFC leaves open")
}

func (f *comparisonFlags) gate() (report.Gate, error) {
	dialect, err := engine.ParseDialect(f.dialect)
	gate := report.Gate{Dialect: model.Dialect(dialect.String()), Strict: f.strict}
	if err == nil && f.known != "" {
		gate.Known, err = report.ReadKnown(f.known)
	}
	return gate, err
}

// fitForFileName matters because a reference's name begins its case files' names.
var fitForFileName = regexp.MustCompile(`^\w[\w.-]*$`)

// withReferences starts the references, calls use, and ends them.
func (f *comparisonFlags) withReferences(use func([]*subject.Subject) error) error {
	names := f.names
	switch {
	case f.options.Timeout <= 0:
		return errors.New("--timeout must be above zero, such as 2s")
	case len(f.commands) > 1:
		return errors.New("--ref-cmd can be given once; run robots-diff again for the other program")
	case !fitForFileName.MatchString(f.commandName), f.commandName == subject.Engine.Name, slices.Contains(references.Names(), f.commandName):
		return fmt.Errorf("--ref-name %q: choose a name of letters, digits, _ . and - that no built-in reference has", f.commandName)
	case len(names) == 0 && len(f.commands) == 0:
		names = []string{subject.Temoto.Name}
	}

	var started []*subject.Subject
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			continue
		}
		reference, err := references.Open(name, f.options)
		if err != nil {
			return err
		}
		defer reference.Close()
		started = append(started, reference)
	}
	for _, command := range f.commands {
		reference, err := subject.Program{Command: command, Timeout: f.options.Timeout}.Start(f.commandName)
		if err != nil {
			return err
		}
		defer reference.Close()
		started = append(started, reference)
	}
	return use(started)
}
