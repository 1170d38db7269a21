package live

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/fetch"
	"github.com/robotsaudit/robotsaudit/internal/site"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

const (
	// maxSites bounds the requests that a stranger's list can cause.
	maxSites     = 1000
	sitesAtATime = 16
)

// Sites is a [robots.Lookup] that fetches each site's file once, when it is first needed.
type Sites struct {
	// Own is the live file of the site that the user typed.
	Own *robots.File
	// Draft, unless nil, takes the place of Own. Set it before any lookup.
	Draft *robots.File

	ctx       context.Context
	client    *fetch.Client
	ownAnswer fetch.Answer
	slots     chan struct{}
	tooMany   *robots.File

	mu     sync.Mutex
	order  []site.Site
	bySite map[site.Site]func() fetched
}

// fetched is the file that judges a site, and what its user should hear of it.
type fetched struct {
	file    *robots.File
	warning string
}

// NewSites fetches the file of the typed site, and fails as [File] does.
func NewSites(ctx context.Context, client *fetch.Client, typed fetch.Typed) (*Sites, error) {
	a := client.Robots(ctx, typed.Site, typed, fetch.Validators{})
	if a.Status == engine.Unreachable {
		return nil, cannotFetch(typed.Site, &a)
	}
	s := &Sites{
		Own: fileOf(typed.Site, &a), ctx: ctx, client: client, ownAnswer: a,
		slots:   make(chan struct{}, sitesAtATime),
		tooMany: robots.Failed("", fmt.Errorf("the URLs are on more than %d sites: use fetch, and audit --sites", maxSites)),
		order:   []site.Site{typed.Site},
	}
	s.bySite = map[site.Site]func() fetched{typed.Site: func() fetched { return s.interpret(typed.Site, &a) }}
	return s, nil
}

// Prepare starts to fetch a site's file, so that several are under way at once.
func (s *Sites) Prepare(at site.Site) { s.request(at) }

// Find implements [robots.Lookup]. A file that cannot be had fails to load, and says why.
func (s *Sites) Find(at site.Site) (*robots.File, error) {
	if at.Host == "" {
		return robots.Missing, nil
	}
	file := s.request(at)().file
	return file, context.Cause(s.ctx) // an interrupt is no outage
}

// Warnings names the sites whose verdicts rest on a failure or a refusal, and not on their rules.
func (s *Sites) Warnings() (warnings cases.Messages) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, at := range s.order {
		if warning := s.bySite[at]().warning; warning != "" {
			warnings.Add(nameOf(at), warning)
		}
	}
	return warnings
}

// CheckDraftApplies keeps a draft that judged none of the sites of some pages from passing for harmless.
func (s *Sites) CheckDraftApplies(pageSites []site.Site) error {
	usesDraft := func(at site.Site) bool {
		file, _ := s.Find(at) // it was found before
		return file == s.Draft
	}
	if s.Draft == nil || pageSites == nil || slices.ContainsFunc(pageSites, usesDraft) {
		return nil
	}
	return fmt.Errorf("%s judged no page of the sitemaps: it stands for %s, and they are on other sites such as %s, so give that address",
		s.Draft.Name, s.Own.Site, pageSites[0])
}

// request returns a function that waits for the site's file.
func (s *Sites) request(at site.Site) func() fetched {
	at = at.OrHTTPS()
	s.mu.Lock()
	defer s.mu.Unlock()
	if wait := s.bySite[at]; wait != nil {
		return wait
	}
	if len(s.order) == maxSites {
		return func() fetched { return fetched{file: s.tooMany} }
	}
	wait := sync.OnceValue(func() fetched { return s.fetch(at) })
	s.order = append(s.order, at)
	s.bySite[at] = wait
	go wait()
	return wait
}

func (s *Sites) fetch(at site.Site) fetched {
	if at.Scheme == "ftp" {
		return fetched{file: robots.Failed(nameOf(at), fmt.Errorf("%s is no web site", at))}
	}
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	a := s.client.Robots(s.ctx, at, fetch.Typed{}, fetch.Validators{})
	return s.interpret(at, &a)
}

func (s *Sites) interpret(at site.Site, a *fetch.Answer) fetched {
	switch {
	case s.Draft != nil && s.servesOwnFile(at, a):
		return fetched{file: s.Draft}
	case a.IsUnknown():
		return fetched{file: robots.Failed(nameOf(at), cannotFetch(at, a))}
	case a.Cause != nil:
		return fetched{fileOf(at, a), a.Describe()}
	case a.Status.HidesPolicy():
		return fetched{fileOf(at, a), "it answered " + a.Status.String() + ", and may answer crawlers differently"}
	}
	return fetched{file: fileOf(at, a)}
}

// servesOwnFile reports whether a change to the typed site's file would reach another site: both requests
// end at one URL, or they get the same answer from hosts that differ only by www or the scheme.
func (s *Sites) servesOwnFile(at site.Site, a *fetch.Answer) bool {
	own := s.Own.Site
	isTwin := strings.TrimPrefix(at.Host, "www.") == strings.TrimPrefix(own.Host, "www.") && at.Port == own.Port
	return a.FinalURL == s.ownAnswer.FinalURL || isTwin && a.Status == s.ownAnswer.Status && a.Body == s.ownAnswer.Body
}
