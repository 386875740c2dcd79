package git

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/daemonlint/daemonlint/internal/source"
)

// Revision is the work tree as it was at a commit. It is a source.Tree that
// takes only the changed files from git, and all others from the disk.
type Revision struct {
	repository Repository
	// blobs holds each changed path, with the id of its old content, or "" where it is new.
	blobs     map[string]string
	oldDirs   map[string]bool
	untracked map[string]bool

	mu       sync.Mutex
	contents map[string][]byte
}

// At compares the work tree, untracked files included, with a commit. For "" every file is new.
func (r Repository) At(commit string) (*Revision, error) {
	revision := &Revision{
		repository: r, blobs: map[string]string{}, oldDirs: map[string]bool{}, untracked: map[string]bool{},
		contents: map[string][]byte{},
	}
	var untracked []string
	var listErr, diffErr error
	var listing sync.WaitGroup
	listing.Go(func() { untracked, listErr = r.list("ls-files", "-z", "--others", "--exclude-standard") })
	if commit != "" {
		diffErr = revision.readDiff(commit)
	} else {
		var staged []string
		staged, diffErr = r.list("ls-files", "-z", "--cached")
		for _, path := range staged {
			revision.blobs[path] = ""
		}
	}
	listing.Wait()
	if diffErr != nil {
		return nil, diffErr
	}
	if listErr != nil {
		return nil, listErr
	}
	for _, path := range untracked {
		if !revision.Changed(path) {
			revision.blobs[path], revision.untracked[path] = "", true
		}
	}
	return revision, revision.fetch(slices.DeleteFunc(revision.Changes(), func(path string) bool {
		return !source.HasManifestExtension(path)
	}))
}

func (v *Revision) readDiff(commit string) error {
	out, err := v.repository.run("", "diff", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-ext-diff", "--ignore-submodules", commit, "--")
	// Each record is ":oldmode newmode oldid newid status", then the path.
	for record := range slices.Chunk(fields(out), 2) {
		header := strings.Fields(record[0])
		if len(record) != 2 || len(header) != 5 {
			return errors.New("git diff printed something that is no list of files")
		}
		path := v.repository.path(record[1])
		v.blobs[path] = ""
		if strings.HasPrefix(header[0], ":100") {
			v.blobs[path] = header[2]
			for dir := filepath.Dir(path); source.Within(dir, v.repository.Root) && !v.oldDirs[dir]; dir = filepath.Dir(dir) {
				v.oldDirs[dir] = true
			}
		}
	}
	return err
}

// fetch reads the old content of changed files, with one git for them all.
func (v *Revision) fetch(paths []string) error {
	var request strings.Builder
	paths = slices.DeleteFunc(paths, func(path string) bool { return v.blobs[path] == "" })
	for _, path := range paths {
		request.WriteString(v.blobs[path] + "\n")
	}
	if len(paths) == 0 {
		return nil
	}
	out, err := v.repository.run(request.String(), "cat-file", "--batch")
	if err != nil {
		return err
	}
	for _, path := range paths {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		size, err := strconv.Atoi(string(header[bytes.LastIndexByte(header, ' ')+1:]))
		if err != nil || size >= len(rest) {
			return fmt.Errorf("git does not have the old content of %s; a partial clone may lack it", filepath.Base(path))
		}
		v.contents[path], out = rest[:size], rest[size+1:]
	}
	return nil
}

// Root returns the top of the work tree.
func (v *Revision) Root() string { return v.repository.Root }

// Changed reports whether a file was added, edited or deleted since the revision.
func (v *Revision) Changed(path string) bool {
	_, changed := v.blobs[path]
	return changed
}

// Untracked reports whether a changed file is one that git does not know.
func (v *Revision) Untracked(path string) bool { return v.untracked[path] }

// Changes lists the changed files in order.
func (v *Revision) Changes() []string { return slices.Sorted(maps.Keys(v.blobs)) }

// ReadFile implements source.Tree.
func (v *Revision) ReadFile(path string) ([]byte, error) {
	blob, changed := v.blobs[path]
	if !changed {
		return source.Disk{}.ReadFile(path)
	}
	if blob == "" {
		return nil, fs.ErrNotExist
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if _, fetched := v.contents[path]; !fetched {
		if err := v.fetch([]string{path}); err != nil {
			return nil, err
		}
	}
	return source.ReadAll(bytes.NewReader(v.contents[path]))
}

// Stat implements source.Tree.
func (v *Revision) Stat(path string) (exists, isDir bool) {
	if v.oldDirs[path] {
		return true, true
	}
	if blob, changed := v.blobs[path]; changed {
		return blob != "", false
	}
	return source.Disk{}.Stat(path)
}
