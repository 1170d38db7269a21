package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/fetch"
	"github.com/robotsaudit/robotsaudit/internal/input/table"
	"github.com/robotsaudit/robotsaudit/internal/input/website"
	"github.com/robotsaudit/robotsaudit/internal/output/console"
	"github.com/robotsaudit/robotsaudit/internal/output/destination"
	"github.com/robotsaudit/robotsaudit/internal/output/layout"
	"github.com/robotsaudit/robotsaudit/internal/source"
	"github.com/robotsaudit/robotsaudit/internal/source/live"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

// siteFlags are those of an audit whose cases and files come from a live site.
type siteFlags struct {
	*caseFlags
	only     *onlyFlag
	draft    string
	sitemaps []string
}

func siteCommand() *cobra.Command {
	var f siteFlags
	cmd := &cobra.Command{
		Use:   "site URL",
		Short: "Show what a site's robots.txt blocks of the URLs that the site lists",
		Long: `Show what a site's robots.txt blocks of the URLs that the site lists.

It fetches robots.txt, the sitemaps and the home page, and follows no link. It
judges the sitemaps' pages, alternates, images and videos, the sitemaps, and the
home page with its scripts and styles, each by the robots.txt of its own host.

A terminal gets a short account, and a pipe or a file every row. The exit status
is 1 if anything is blocked, and otherwise 3 if anything could not be read.`,
		Example: `  robots-batch site https://shop.example
  robots-batch site https://shop.example --robots draft.txt
  robots-batch site https://shop.example --agents @search,@ai -o report.html`,
		Args: withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args[0]) },
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&f.draft, "robots", "", "judge by this `DRAFT` in place of the site's own robots.txt")
	cmd.Flags().StringArrayVar(&f.sitemaps, "sitemap", nil, "read this `URL` or path in place of the sitemaps that robots.txt names; repeatable")
	f.only = addOnly(cmd)
	f.caseFlags = &caseFlags{
		output: addOutputFlags(cmd, append([]layout.Layout{layout.Account}, layout.ForAnyCases...), allEncodings),
		agents: addAgentFlags(cmd, "Googlebot, Bingbot"), dialect: addDialect(cmd), workers: addWorkers(cmd),
		sources: addOneFileFlags(cmd), tables: &tableFlags{encoding: &encodingFlag{}}, hosts: &hostFlags{},
	}
	return cmd
}

func (f *siteFlags) run(ctx context.Context, url string) error {
	address, err := website.ParseAddress(url, f.sitemaps)
	if err != nil {
		return err
	}
	d, ctx, err := f.output.open(ctx, f.draft)
	if err != nil {
		return err
	}
	defer d.Discard()
	l, err := f.siteLayout(d)
	if err != nil {
		return err
	}
	p, err := f.sitePlan(ctx, d, l)
	if err != nil {
		return err
	}
	client := fetch.NewClient(*f.sources.network)
	sites, err := f.openSites(ctx, d, client, address)
	if err != nil {
		return err
	}
	p.own = cmp.Or(sites.Draft, sites.Own).Load()
	if p.own.Err != nil {
		return p.own.Err
	}
	sink, err := f.only.openLayout(d, l, p.layoutOptions(f.caseFlags))
	if err != nil {
		return err
	}
	listed := website.NewReader(ctx, client, address, address.Sitemaps(sites.Own.Load().Parsed, p.own.Parsed))
	defer listed.Close()
	listed.OnNewSite = sites.Prepare
	p.Cases, p.Files.BySite = listed, sites

	tally, err := p.run(ctx, sink)
	if err != nil {
		return err
	}
	if err := sites.CheckDraftApplies(listed.PageSites); err != nil {
		return err
	}
	if err := d.Commit(); err != nil {
		return err
	}
	console.SayFirst("warning", sites.Warnings())
	console.SayProblems(tally)
	console.Say(p.remarks...)
	if l.Name != layout.Account.Name {
		console.Say(console.Totals(tally))
	}
	return outcome(tally.Counts[cases.Blocked], tally.Errors.Count)
}

// siteLayout gives a person the account, unless a flag asks for rows.
func (f *siteFlags) siteLayout(d *destination.Destination) (layout.Layout, error) {
	if d.IsTerminal && f.output.format.encoding == "" && !f.only.isGiven() {
		return f.chooseLayout(d, layout.Account)
	}
	return f.chooseLayout(d, layout.Verdicts)
}

func (f *siteFlags) sitePlan(ctx context.Context, d *destination.Destination, l layout.Layout) (*plan, error) {
	f.agents.applyDefault()
	p, err := f.plan(ctx, d, nil, l, table.Given{})
	if err != nil {
		return nil, err
	}
	p.tables.Carried = website.Columns
	if l.AddsUp { // no rows scroll by
		p.progress = console.NewProgress(0)
	}
	return p, nil
}

// openSites reads the draft first, so that a mistake in its name costs no request.
func (f *siteFlags) openSites(ctx context.Context, d *destination.Destination, client *fetch.Client, address *website.Address) (*live.Sites, error) {
	var draft *robots.File
	if f.draft != "" {
		s, err := source.Open(f.draft, f.sources.judgingOptions(ctx, refuseHidden, f.dialect(), d.Guard))
		if err != nil {
			return nil, err
		}
		if s.File == nil {
			return nil, fmt.Errorf("--robots %s is a collection: give one draft of the site's robots.txt", s.Name)
		}
		draft = s.File
		draft.Site, draft.SiteIsFromName, draft.OwnSiteOnly = address.Site, false, false
	}
	sites, err := live.NewSites(ctx, client, address.Typed)
	if err != nil {
		return nil, err
	}
	sites.Draft = draft
	if status := sites.Own.ID.Fetch.Status; !status.OK() && !status.HidesPolicy() {
		console.Sayf("note: %s answered %s", sites.Own.Name, status)
	}
	return sites, nil
}
