package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/lint"
	"github.com/robotsaudit/robotsaudit/engine/tidy"
	"github.com/robotsaudit/robotsaudit/internal/audit/proof"
	"github.com/robotsaudit/robotsaudit/internal/output"
	"github.com/robotsaudit/robotsaudit/internal/output/console"
	"github.com/robotsaudit/robotsaudit/internal/output/destination"
	"github.com/robotsaudit/robotsaudit/internal/output/layout"
	"github.com/robotsaudit/robotsaudit/internal/source"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

type tidyFlags struct {
	fix, check bool
	output     string
	sources    sourceFlags
}

func tidyCommand() *cobra.Command {
	var f tidyFlags
	cmd := &cobra.Command{
		Use:   "tidy ROBOTS",
		Short: "Shorten a robots.txt, with proof that it does the same",
		Long: `Shorten a robots.txt, with proof that it does the same.

It drops dead, duplicate and redundant rules and merges repeated groups. Comments,
order, line ends and all other directives stay, and so does whatever it cannot
prove needless. ROBOTS is a file or its URL; with --check, several may be given.`,
		Example: `  robots-batch tidy robots.txt -o robots.txt
  robots-batch tidy robots.txt --check
  robots-batch tidy robots.txt --fix -o fixed.txt`,
		Args: withUsage(func(cmd *cobra.Command, args []string) error {
			if f.check {
				return cobra.MinimumNArgs(1)(cmd, args)
			}
			return cobra.ExactArgs(1)(cmd, args)
		}),
		RunE: func(cmd *cobra.Command, paths []string) error { return f.run(cmd.Context(), paths) },
	}
	cmd.Flags().BoolVar(&f.fix, "fix", false, "also make lint's edits that change verdicts, and show what they change")
	cmd.Flags().BoolVar(&f.check, "check", false, "print a diff in place of the file, and exit 1 if there is one")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to `FILE`, which may be ROBOTS itself, replacing it only on success")
	cmd.MarkFlagsMutuallyExclusive("check", "output")
	f.sources = addOneFileFlags(cmd)
	return cmd
}

func (f *tidyFlags) run(ctx context.Context, paths []string) error {
	d, ctx, err := destination.Open(ctx, f.output, "text")
	if err != nil {
		return err
	}
	defer d.Discard()
	var w io.Writer = d
	if d.IsTerminal {
		w = output.TerminalLines(d)
	}
	untidy := 0
	var totals []string
	for _, path := range paths {
		name, before, err := source.ReadWhole(path, f.sources.options(ctx, refuseHidden))
		if err != nil {
			return err
		}
		result, err := f.tidy(ctx, name, before)
		if err != nil {
			return err
		}
		text := result.Text
		if f.check {
			text = output.Diff(name, before, result.Text)
		}
		if f.check && text != "" {
			untidy++
		}
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
		totals = append(totals, console.TidyTotals(name, before, result, f.check)...)
	}
	if err := d.Commit(); err != nil {
		return err
	}
	console.Say(totals...)
	return outcome(untidy, 0)
}

func (f *tidyFlags) tidy(ctx context.Context, name, text string) (tidy.Result, error) {
	file := engine.Parse(text)
	for _, finding := range lint.CheckBody(file) {
		if finding.Code != "too-large" && finding.Effect.Key != "not-utf8.legacy" {
			return tidy.Result{}, fmt.Errorf("%s: %s", name, finding.Message)
		}
	}
	if !f.fix {
		return tidy.File(file), nil
	}
	result := tidy.Fix(file)
	if result.Text == text || result.Fixes == 0 && !file.Truncated() {
		return result, nil
	}
	served := engine.Fetch{Status: http.StatusOK} // Yandex ignores a served file that is too large
	return result, showChanges(ctx, robots.InMemory(name, text, served), robots.InMemory(name, result.Text, served))
}

// showChanges writes compare's table to standard error, since standard output has the file.
func showChanges(ctx context.Context, before, after *robots.File) error {
	sink := layout.NewChanges(output.Table(os.Stderr, output.Palette{Enabled: console.WantsColour(os.Stderr)}), layout.Options{})
	job := proof.Job{Pairs: proof.OnePair(before, after)}
	result, err := job.Run(ctx, sink)
	if err == nil && result.Changes() > 0 {
		err = sink.Close()
	}
	if err != nil {
		return err
	}
	console.Say(console.ProofTotals(result, console.Scope{}))
	if result.Unproven.Count > 0 {
		return errors.New("nothing was written, since not all that --fix would change can be shown: make lint's edits by hand")
	}
	return nil
}
