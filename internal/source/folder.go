package source

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/audit"
	"github.com/robotsaudit/robotsaudit/internal/site"
)

// folderFiles yields a folder's files by name, the robots.txt of each folder in
// it, and the contents of its archives. Hidden files are not the user's.
func folderFiles(folder string, o Options) iter.Seq2[*audit.Robots, error] {
	return func(yield func(*audit.Robots, error) bool) {
		entries, err := os.ReadDir(folder)
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") })
		if err == nil && len(entries) == 0 {
			err = fmt.Errorf("%s holds no robots.txt", folder)
		}
		if err != nil {
			yield(nil, err)
			return
		}
		prefix := strings.TrimSuffix(filepath.Join(folder, "x"), "x")
		for _, entry := range entries {
			name := entry.Name()
			path, mode := prefix+name, entry.Type()
			if mode&fs.ModeSymlink != 0 {
				if target, err := os.Stat(path); err == nil {
					mode = target.Mode()
				}
			}
			if mode.IsRegular() && isArchiveName(name) {
				if !yieldArchive(path, o, yield) {
					return
				}
				continue
			}
			if mode.IsDir() {
				path = filepath.Join(path, "robots.txt")
			}
			o.opening(path)
			robots := onDisk(path, path, engine.Fetch{})
			if robots.Site = siteOfName(name); !yield(robots, nil) {
				return
			}
		}
	}
}

func yieldArchive(path string, o Options, yield func(*audit.Robots, error) bool) bool {
	archive, err := Open(path, o)
	if err != nil {
		return yield(audit.Failed(path, err), nil)
	}
	for robots, err := range archive.Files {
		if err != nil {
			robots = audit.Failed(path, err)
		}
		if !yield(robots, nil) {
			return false
		}
	}
	return true
}

// siteOfName reads HOST or HOST.txt, and returns the zero Site for any other name.
func siteOfName(name string) site.Site {
	host := strings.TrimSuffix(name, ".txt")
	s, err := site.Parse(host)
	if err != nil || strings.ContainsAny(host, "@?#") || !strings.ContainsAny(host, ".:") && host != "localhost" {
		return site.Site{}
	}
	return s
}

func siteOfPath(path string) site.Site {
	if filepath.Base(path) == "robots.txt" {
		path = filepath.Dir(path)
	}
	if name := filepath.Base(path); !strings.HasPrefix(name, "robots.") { // as in robots.new.txt
		return siteOfName(name)
	}
	return site.Site{}
}
