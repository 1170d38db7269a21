// Package ranks reads a list of sites by popularity, such as Tranco's.
package ranks

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/robotsaudit/robotsaudit/internal/input/table"
	"github.com/robotsaudit/robotsaudit/internal/site"
)

// A List holds the rank of each host, from 1.
type List map[string]int32

// Of returns the rank of a host, or else of the nearest domain above it, or 0.
// A site under a public suffix such as blogspot.com does not get that suffix's rank.
func (l List) Of(host string) int {
	if rank := l[host]; rank != 0 {
		return int(rank)
	}
	suffix, _ := publicsuffix.PublicSuffix(host)
	for {
		_, host, _ = strings.Cut(host, ".")
		if len(host) <= len(suffix) {
			return 0
		}
		if rank := l[host]; rank != 0 {
			return int(rank)
		}
	}
}

var (
	rankNames = []string{"rank", "globalrank", "global_rank", "tranco_rank", "tranco", "ranking", "position"}
	hostNames = []string{"domain", "site", "host", "hostname", "origin", "url", "website"}
)

// Read reads a table of ranks and domains, or a plain list of domains with the first rank first.
func Read(path string, options table.Options) (List, error) {
	t, err := table.Open(path, options)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	list, rankColumn, hostColumn := List{}, -1, -1
	for position := 1; ; position++ {
		row, err := t.Read()
		if errors.Is(err, io.EOF) && len(list) == 0 {
			return nil, fmt.Errorf("%s holds no ranks", t.Name)
		}
		if errors.Is(err, io.EOF) {
			return list, nil
		}
		if err == nil && position == 1 {
			rankColumn, hostColumn, err = columnsOf(t.FieldNames(), row)
		}
		if err == nil {
			rank := strconv.Itoa(position)
			if rankColumn >= 0 {
				rank = row[rankColumn]
			}
			err = list.add(row[hostColumn], rank)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.Place(), err)
		}
	}
}

// columnsOf goes by the names, or in a table of two columns, by which holds a number.
func columnsOf(names, firstRow []string) (rank, host int, err error) {
	rank = slices.IndexFunc(names, func(name string) bool { return slices.Contains(rankNames, name) })
	host = slices.IndexFunc(names, func(name string) bool { return slices.Contains(hostNames, name) })
	switch {
	case rank >= 0 && host >= 0:
		return rank, host, nil
	case len(names) == 1:
		return -1, 0, nil
	case len(names) == 2 && rank >= 0:
		return rank, 1 - rank, nil
	case len(names) == 2 && parseRank(firstRow[0]) > 0:
		return 0, 1, nil
	case len(names) == 2 && host < 0 && parseRank(firstRow[1]) > 0:
		return 1, 0, nil
	}
	return 0, 0, errors.New("cannot tell which columns hold the ranks and the domains: give them the header rank,domain")
}

// parseRank returns 0 for what is none. pandas saves a column of ranks with gaps as 1.0, and R
// saves 100000 as 1e+05. Other points are refused, since 2.000 may mean two thousand.
func parseRank(text string) int32 {
	if strings.ContainsAny(text, "eE") {
		number, _ := strconv.ParseFloat(text, 64) // on failure it is 0 or infinite
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	rank, err := strconv.ParseInt(strings.TrimSuffix(text, ".0"), 10, 32)
	if err != nil {
		return 0
	}
	return int32(max(rank, 0))
}

// add keeps the best rank of a host that is listed twice, as it is in a list of origins.
func (l List) add(host, rankText string) error {
	rank := parseRank(rankText)
	if rank == 0 {
		return fmt.Errorf("%.40q is no rank: give a whole number from 1, without separators", rankText)
	}
	if strings.Trim(host, "0123456789") == "" {
		return fmt.Errorf("%.40q is no domain: give a column of domains beside the ranks", host)
	}
	at, err := site.Parse(host)
	if err != nil {
		return err
	}
	if known := l[at.Host]; known == 0 || rank < known {
		l[strings.Clone(at.Host)] = rank
	}
	return nil
}
