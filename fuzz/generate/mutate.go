package generate

import (
	"slices"
	"strings"
)

// maxMutatedLines keeps a large corpus file from slowing a run down.
const maxMutatedLines = 60

// mutate makes a few edits to lines and bytes, with no regard for structure.
func (d *dice) mutate(robots string) string {
	lines := strings.SplitAfter(robots, "\n")
	if excess := len(lines) - maxMutatedLines; excess > 0 {
		start := d.IntN(maxMutatedLines)
		lines = slices.Delete(lines, start, start+excess)
	}
	for range 1 + d.IntN(3) {
		i, j := d.IntN(len(lines)), d.IntN(len(lines))
		line := lines[i]
		at := d.IntN(len(line) + 1)
		switch d.IntN(7) {
		case 0:
			lines[i] = ""
		case 1:
			lines[i], lines[j] = lines[j], line
		case 2:
			lines = slices.Insert(lines, j, line)
		case 3:
			lines = slices.Insert(lines, j, strings.Replace(line, "Disallow", "Allow", 1))
		case 4:
			lines[i] = line[:at] + line[min(len(line), at+1):]
		case 5:
			lines[i] = line[:at] + d.piece() + line[at:]
		default:
			lines[i] = line[:at] + pick(d, "*", "$", "#", ":", " ", "\t", "\r", "\n", "%", "/") + line[at:]
		}
	}
	return strings.Join(lines, "")
}
