//go:build !js

package table

import (
	"archive/zip"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/internal/input"
	"github.com/robotsaudit/robotsaudit/internal/input/xlsx"
)

// maxArchiveFiles is far above the half dozen files of an export.
const maxArchiveFiles = 1000

// startZip starts a workbook, or else opens one file of the archive as the table's member.
func (t *Table) startZip(content *input.Content) error {
	whole, err := content.Whole()
	if err != nil {
		return err
	}
	book, err := xlsx.Open(whole, whole.Size())
	switch {
	case err == nil:
		return t.startWorkbook(book)
	case !errors.Is(err, xlsx.ErrNotWorkbook):
		return err
	case t.options.inArchive:
		return notATable("an archive within an archive")
	}
	member, err := t.chooseMember(content)
	if err != nil {
		return err
	}
	t.member, err = t.openMember(content, member)
	if err != nil {
		return err
	}
	t.notef("reading %s, of the files in it", member.Name)
	t.member.Notes = append(t.Notes, t.member.Notes...)
	t.member.closers = append(t.closers, t.member.closers...)
	t.member.format = "" // a copy would lack the archive's other files
	return nil
}

func (t *Table) openMember(archive *input.Content, member *zip.File) (*Table, error) {
	content, err := archive.OpenMember(member)
	if err != nil {
		return nil, err
	}
	options := t.options
	options.Sheet, options.inArchive = "", true
	return New(content, options)
}

// chooseMember takes the file asked for, or else the only one that lists URLs,
// as Pages.csv is in an export of Search Console.
func (t *Table) chooseMember(archive *input.Content) (*zip.File, error) {
	members, err := archive.Members()
	if err != nil {
		return nil, err
	}
	if len(members) > maxArchiveFiles {
		return nil, fmt.Errorf("the ZIP archive holds more than %d files: unpack it, and give the tables", maxArchiveFiles)
	}
	candidates := slices.DeleteFunc(slices.Clone(members), func(member *zip.File) bool {
		if name := t.options.Sheet; name != "" {
			return !strings.EqualFold(name, member.Name) && !strings.EqualFold(name, path.Base(member.Name))
		}
		return len(members) > 1 && !t.mayListURLs(archive, member)
	})
	switch len(candidates) {
	case 1:
		return candidates[0], nil
	case 0:
		return nil, fmt.Errorf("found no table of URLs in the ZIP archive: choose one of its files with --sheet: %s", memberNames(members))
	}
	return nil, fmt.Errorf("several files in the ZIP archive may list URLs: %s; choose one with --sheet, or unpack it and give them all", memberNames(candidates))
}

// mayListURLs is true for a file that cannot be read, since nothing rules it out.
func (t *Table) mayListURLs(archive *input.Content, member *zip.File) bool {
	inner, err := t.openMember(archive, member)
	if err != nil {
		return true
	}
	defer inner.Close()
	return inner.isSitemap || inner.log != nil || len(inner.thatHold(inner.allColumns(), isSurelyURL)) > 0
}

func memberNames(members []*zip.File) string {
	names := make([]string, len(members))
	for i, member := range members {
		names[i] = member.Name
	}
	return fmt.Sprintf("%.400s", strings.Join(names, ", "))
}
