package audit

import (
	"github.com/robotsaudit/robotsaudit/internal/cases"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

// A ChangeKind is the part of a site's policy that differs between two versions.
type ChangeKind string

// The kinds of change.
const (
	VerdictChange ChangeKind = "verdict"
	SignalChange  ChangeKind = "signal" // Content-Signal, Content-Usage or License
	DelayChange   ChangeKind = "crawl-delay"
	SitemapChange ChangeKind = "sitemap"
	// StatusChange says that the policy could not be seen in one version, or in both.
	StatusChange ChangeKind = "status"
)

// A PolicyChange is a change of any kind but a verdict's.
type PolicyChange struct {
	Kind          ChangeKind
	Before, After Stated
}

// Stated is a value and the line that gives it. It is zero where a version states nothing.
type Stated struct {
	Value string
	Line  int
	Rule  string // that line as written or, for a status, what it means
	// Outage says in words how long a status has been failing, if that is an hour or more.
	Outage string
}

// ShowsPolicy reports whether a file was loaded, and says what the site's rules are. A 404 does: there are none.
func ShowsPolicy(file *robots.Loaded) bool {
	return file.Err == nil && !file.ID.Fetch.Status.HidesPolicy()
}

// HidesPolicy reports whether the row is a comparison in which the rules of either version could not be seen.
func (r *Row) HidesPolicy() bool {
	return r.Before != nil && (r.Set.File.ID.Fetch.Status.HidesPolicy() || r.Before.Set.File.ID.Fetch.Status.HidesPolicy())
}

// Changed reports whether an agent's outcome differs from the one before. A row
// that could not be judged is not known to be unchanged, so it counts. One whose
// policy is hidden does not: that is a [StatusChange] of the whole site.
func (r *Row) Changed(agent int) bool {
	before, after := r.Before.Answer(agent).Outcome, r.Answer(agent).Outcome
	switch {
	case r.Policy != nil, before == after && after != cases.Error:
		return false
	case before == cases.Error || after == cases.Error || before == cases.Unknown || after == cases.Unknown:
		return true
	}
	return r.Crawlers != nil || !r.HidesPolicy()
}

// Flipped reports whether an agent's verdict went from allowed to blocked, or back.
func (r *Row) Flipped(agent int) bool {
	return r.Changed(agent) && r.Answer(agent).Outcome.IsVerdict() && r.Before.Answer(agent).Outcome.IsVerdict()
}
