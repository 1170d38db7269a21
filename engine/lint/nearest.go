package lint

import "strings"

var suggestedKeys = []string{"User-agent", "Disallow", "Allow", "Sitemap", "Crawl-delay", "Content-Signal", "Clean-param"}

// nearestKey returns the directive that key is a slip for, or "".
func nearestKey(key string) string {
	// Invisible characters and look-alike dashes are slips too.
	letters := strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(key[:min(len(key), 64)]))

	nearest, least := "", 1+len(letters)/4
	for _, candidate := range suggestedKeys {
		if d := editDistance(letters, strings.ToLower(strings.ReplaceAll(candidate, "-", ""))); d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b string) int {
	width := len(b) + 1
	d := make([]int, (len(a)+1)*width)
	for i := range len(a) + 1 {
		for j := range width {
			at := i*width + j
			if i == 0 || j == 0 {
				d[at] = i + j
				continue
			}
			replace := d[at-width-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			d[at] = min(replace, d[at-width]+1, d[at-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[at] = min(d[at], d[at-2*width-2]+1)
			}
		}
	}
	return d[len(d)-1]
}
