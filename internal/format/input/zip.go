package input

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	zipExt = ".zip"
	// maxListed is how many members a message names.
	maxListed = 5
)

// cutArchive splits the name of a zip archive, or of a member of one.
func cutArchive(name string) (archive, member string, found bool) {
	for archive = name; ; archive = filepath.Dir(archive) {
		if strings.EqualFold(filepath.Ext(archive), zipExt) {
			if info, err := os.Stat(archive); err == nil && !info.IsDir() {
				member, _ = filepath.Rel(archive, name) // One is the other's parent.
				return archive, strings.TrimPrefix(filepath.ToSlash(member), "."), true
			}
		}
		if archive == filepath.Dir(archive) {
			return "", "", false
		}
	}
}

// Path returns the file on disk that [Open] reads for name.
func Path(name string) string {
	if archive, _, zipped := cutArchive(name); zipped {
		return archive
	}
	return name
}

// Members returns the names by which [Open] reads each file of a zip archive
// that holds several. For anything else it returns name alone.
func Members(name string) []string {
	var f File
	defer f.Close()
	if archive, member, zipped := cutArchive(name); zipped && member == "" {
		if files, _ := f.openArchive(archive); len(files) > 1 {
			return memberNames(archive, files)
		}
	}
	return []string{name}
}

func memberNames(archive string, files []*zip.File) (names []string) {
	for _, file := range files {
		names = append(names, archive+"/"+file.Name)
	}
	return names
}

// openArchive leaves out folders, and the hidden files that macOS adds.
func (f *File) openArchive(archive string) ([]*zip.File, error) {
	r, err := zip.OpenReader(archive)
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", archive, damaged(zipExt, err))
	}
	f.closers = append(f.closers, r)
	return slices.DeleteFunc(slices.Clone(r.File), func(file *zip.File) bool {
		return file.FileInfo().IsDir() || strings.HasPrefix(path.Base(file.Name), ".")
	}), nil
}

func (f *File) openMember(archive, member string) error {
	files, err := f.openArchive(archive)
	if err != nil {
		return err
	}
	if member != "" {
		files = slices.DeleteFunc(files, func(file *zip.File) bool { return path.Clean(file.Name) != member })
	}
	switch {
	case len(files) == 0 && member == "":
		return fmt.Errorf("%s holds no file", archive)
	case len(files) == 0:
		return fmt.Errorf("%s holds no file called %q", archive, member)
	case len(files) > 1:
		return fmt.Errorf("%s holds %d files: name one, such as %q", archive, len(files), memberNames(archive, files[:min(len(files), maxListed)]))
	}
	r, err := files[0].Open()
	if err != nil {
		return fmt.Errorf("%s: %w", archive, damaged(zipExt, err))
	}
	f.take(r)
	f.Name, f.Reader = memberNames(archive, files)[0], unpacked{r, zipExt}
	return nil
}
