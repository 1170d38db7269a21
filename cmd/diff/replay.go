package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/fuzz/subject"
)

func replayCommand() *cobra.Command {
	var f comparisonFlags
	cmd := &cobra.Command{
		Use:   "replay CASE.json",
		Short: "Ask one saved case again, and explain any difference",
		Long: `Ask one saved case again, and explain any difference.

CASE.json holds the protocol's fields and the dialect; - is standard input.
--dialect overrides the case's own.`,
		Example: `  robots-diff replay out/cases/temoto-tie.json
  robots-diff replay out/cases/temoto-tie.json --ref-cmd './my-parser --serve'`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := readCase(args[0])
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("dialect") {
				f.dialect = string(c.Dialect)
			}
			gate, err := f.gate()
			if err != nil {
				return err
			}
			c.Dialect = gate.Dialect
			if answer := subject.Engine.Ask(c); answer.Outcome == subject.Rejected {
				return fmt.Errorf("%s: %s", args[0], answer.Detail)
			}
			return f.withReferences(func(references []*subject.Subject) error {
				if !slices.Contains(references, subject.Model) {
					references = slices.Insert(references, 0, subject.Model)
				}
				fails, err := gate.Replay(os.Stdout, c, references)
				if err == nil && fails {
					return errDiverges
				}
				return err
			})
		},
	}
	f.register(cmd)
	return cmd
}

func readCase(path string) (c subject.Case, err error) {
	var text []byte
	if path == "-" {
		text, err = io.ReadAll(os.Stdin)
	} else {
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return c, err
	}
	if err := c.UnmarshalText(text); err != nil {
		return c, fmt.Errorf("%s: %w; give a file from a report's cases folder", path, err)
	}
	return c, nil
}
