package audit

import (
	"errors"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/site"
)

var errNoSite = errors.New("a bare path belongs to no site: give the full URL, or --host")

// maxPanels bounds what a table with ever new agents, such as a server log, makes a file keep.
const maxPanels = 1024

// A judge turns cases into rows, for one worker and one side of a job.
type judge struct {
	job   *Job
	side  Side
	tally *Tally
	row   Row

	noFile *Robots

	// Lists tend to keep a site's URLs together, so the last site is remembered.
	origin    string
	site      site.Site
	siteErr   error
	siteFile  *Robots
	hasOrigin bool
}

func newJudge(job *Job, side Side, tally *Tally) *judge {
	return &judge{job: job, side: side, tally: tally, noFile: Failed("", ErrNoFile)}
}

// judge fills j.row. robots is nil unless the job crosses files with cases.
func (j *judge) judge(c *Case, robots *Robots) *Row {
	row := &j.row
	problem := parseURL(&row.URL, j.job.Dialect, c.URL)
	if c.Problem != nil {
		problem = c.Problem
	}
	if problem == nil && (!j.hasOrigin || row.URL.Origin() != j.origin) {
		j.enterSite(row.URL)
	}
	switch {
	case robots != nil:
	case j.side.File != nil:
		robots = j.side.File
	case c.Robots != nil:
		robots = c.Robots
	case problem == nil && j.siteFile != nil:
		robots = j.siteFile
	default:
		robots = j.noFile
	}
	if problem == nil {
		problem = j.siteProblem(robots)
	}

	row.Case, row.Panel = c, j.panel(robots, c)
	row.answer(problem)
	return row
}

func (j *judge) enterSite(u engine.URL) {
	j.origin, j.hasOrigin = u.Origin(), true
	if j.origin == "" {
		j.site, j.siteErr = j.job.Host, nil
	} else {
		j.site, j.siteErr = site.Of(u)
	}
	j.tally.sawHost(j.site.Host)
	if j.side.Sites != nil {
		j.siteFile = j.side.Sites(j.site)
	}
}

// siteProblem says why robots cannot speak for the current site.
func (j *judge) siteProblem(robots *Robots) error {
	switch {
	case j.siteErr != nil:
		return j.siteErr
	case j.site.Host == "" && j.side.Sites != nil:
		return errNoSite
	case j.origin == "":
		return nil
	case j.job.Host.Host != "" && !j.job.Host.Covers(j.site), robots.OwnSiteOnly && !robots.Site.Covers(j.site):
		return ErrNoFile
	}
	return nil
}

func (j *judge) panel(robots *Robots, c *Case) *Panel {
	robots.seated.Do(func() {
		j.tally.inspect(robots, j.job.Inspect)
		if j.job.Agents != nil {
			robots.panel = newPanel(robots, j.job.Agents, nil)
		}
	})
	if robots.panel != nil {
		return robots.panel
	}

	robots.mu.Lock()
	defer robots.mu.Unlock()
	p := robots.panels[c.Agent]
	if p == nil {
		if robots.panels == nil || len(robots.panels) == maxPanels {
			robots.panels = map[string]*Panel{}
		}
		agent, err := parseAgent(j.job.Dialect, strings.Clone(c.Agent))
		p = newPanel(robots, []Agent{agent}, err)
		robots.panels[agent.Label] = p
	}
	return p
}
