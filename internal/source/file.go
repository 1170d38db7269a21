package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/internal/input"
	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

// namedFile reads the file that the user named outright. It is read at once,
// since it may be a pipe, and refused if it is something else by mistake.
func namedFile(content *input.Content, o Options) (*robots.File, error) {
	body, err := content.Body()
	if err != nil {
		return nil, unreadable(content.Name, err)
	}
	at := siteOfPath(content.Name)
	isAccepted := o.AcceptAnything || o.AcceptWhatSitesServe && at.Host != ""
	if !isAccepted && (content.Kind == input.Document || engine.Parse(body).IsOtherText()) {
		return nil, notRobotsTxt(content.Name, cmp.Or(content.Format, input.DescribeText(body)))
	}
	file := robots.InMemory(content.Name, body, engine.Fetch{})
	file.Path = content.Name
	file.Site, file.SiteIsFromName = at, true
	return file, nil
}

func notRobotsTxt(name, format string) error {
	remedy := "give the robots.txt itself, saved as plain UTF-8 text"
	if format == input.URLList || format == input.Sitemap {
		remedy = "URLs go before the flags, as in audit urls.csv --robots robots.txt"
	}
	if format == "" {
		return fmt.Errorf("%s is no robots.txt, because it has text but not one directive: %s", name, remedy)
	}
	return fmt.Errorf("%s is no robots.txt, but seems to be %s: %s", name, format, remedy)
}

// onDisk returns a file that is read whenever it is needed.
func onDisk(name, path string, fetch engine.Fetch) *robots.File {
	id := robots.ID{Location: filepath.Clean(path), Fetch: fetch}
	return &robots.File{ID: id, Name: name, Path: path, IsOnDisk: true, Read: func() (string, error) { return readOnDisk(path) }}
}

func readOnDisk(path string) (string, error) {
	body, err := readRegular(path)
	if err != nil {
		return "", unreadable(path, err)
	}
	return body, nil
}

// readRegular neither waits for a named pipe nor reads a device.
func readRegular(path string) (string, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	if info.Size() == 0 { // as is that of some files with content
		return input.ReadBody(file)
	}
	return input.ReadBody(io.LimitReader(file, info.Size())) // which spares asking for more
}

type unreadableError struct {
	path  string
	cause error
}

func (e *unreadableError) Error() string {
	return fmt.Sprintf("cannot read the robots file %s: %v", e.path, e.cause)
}

func unreadable(path string, err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return &unreadableError{path, err}
}
