package source

import (
	"fmt"
	"io"
	"os"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/input"
)

// ReadWhole returns one robots.txt with all that lies past the size limit.
func ReadWhole(path string, options Options) (name, text string, err error) {
	s, err := Open(path, options)
	switch {
	case err != nil:
		return "", "", err
	case s.File == nil:
		return "", "", fmt.Errorf("%s is a collection: give one robots.txt", path)
	case !s.File.ID.Fetch.Status.OK():
		return "", "", fmt.Errorf("%s answered %s, so there is no file", s.File.Name, s.File.ID.Fetch.Status)
	}
	text, err = s.File.Read()
	if err == nil && len(text) > engine.MaxSize {
		text, err = readPastTheLimit(path)
	}
	return s.File.Name, text, err
}

func readPastTheLimit(path string) (string, error) {
	const most = 64 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is larger than 500 KiB, and the rest would be lost: save it as a file, and give that", path)
	}
	content, err := input.Open(path)
	if err != nil {
		return "", err
	}
	defer content.Close()
	whole, err := io.ReadAll(io.LimitReader(content, most+1))
	if len(whole) > most {
		return "", fmt.Errorf("%s is larger than %d MiB, of which crawlers read 500 KiB: shorten it first", path, most>>20)
	}
	return string(whole), err
}
