package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/daemonlint/daemonlint/internal/config"
	"github.com/daemonlint/daemonlint/internal/source"
)

// scope is what a run was asked about. More may be read, as context.
type scope struct {
	dirs  []string
	files map[string]bool
	stdin bool
	// changed is nil without --changed. It holds the names of the changed files.
	changed map[string]bool
	// named holds the files on the command line, also those outside the scope.
	named []string
}

func (s *scope) covers(path string) bool { return s.files[path] || source.WithinAny(path, s.dirs) }

func (s *scope) add(path string) {
	if _, isDir := (source.Disk{}).Stat(path); isDir {
		s.dirs = append(s.dirs, path)
	} else {
		s.files[path] = true
	}
}

func (l *loader) resolveScope() error {
	s := &scope{files: make(map[string]bool)}
	l.scope = s
	for _, given := range l.Paths {
		if given == Stdin {
			s.stdin = true
			continue
		}
		path := source.Resolve(l.Dir, given)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", given, source.Plain(err))
		case info.IsDir():
			s.dirs = append(s.dirs, path)
		default:
			s.named = append(s.named, path)
		}
	}
	// With --changed a named file is only one more change: a hook names every
	// file of a commit, and what to check is still for the config to say.
	if len(l.Paths) == 0 || (l.Changed && len(s.dirs) == 0 && !s.stdin) {
		for _, path := range l.defaultPaths() {
			s.add(path)
		}
		if len(l.Config.Paths) > 0 {
			return nil
		}
	}
	for _, path := range s.named {
		s.files[path] = true
	}
	return nil
}

// defaultPaths returns what a run with no PATH is about.
func (l *loader) defaultPaths() []string {
	if i := clusterIndex(l.Config.Clusters, l.Cluster); l.Cluster != "" && i >= 0 && l.Config.Clusters[i].Paths != nil {
		return config.Values(l.Config.Clusters[i].Paths)
	}
	if len(l.Config.Paths) == 0 {
		return []string{l.Dir}
	}
	paths := config.Values(l.Config.Paths)
	for _, declared := range l.Config.Clusters {
		paths = append(paths, config.Values(declared.Paths)...)
	}
	for _, chart := range l.Config.Charts {
		paths = append(paths, chart.Path.Value)
	}
	return outermost(paths)
}

// outermost drops each path that lies within another.
func outermost(paths []string) []string {
	slices.Sort(paths)
	var kept []string
	for _, path := range paths {
		if !source.WithinAny(path, kept) {
			kept = append(kept, path)
		}
	}
	return kept
}

// context returns the paths beyond the scope that share a unit with it: those
// to walk, and the directories of which only the files count.
func (l *loader) context() (deep, shallow []string) {
	inCluster := make(map[string]bool)
	for _, t := range l.targets {
		if t.takesAll {
			return nil, nil
		}
		paths := t.paths
		if paths == nil {
			paths = config.Values(l.Config.Paths)
		}
		if paths == nil {
			paths = []string{l.Config.Dir}
		}
		touched := slices.ContainsFunc(l.scope.dirs, func(dir string) bool { return source.WithinAny(dir, paths) })
		for file := range l.scope.files {
			if source.WithinAny(file, paths) {
				touched, inCluster[file] = true, true
			}
		}
		if touched && t.chosen {
			deep = append(deep, paths...)
		}
	}
	for file := range l.scope.files {
		if !inCluster[file] && source.HasManifestExtension(file) {
			shallow = append(shallow, filepath.Dir(file))
		}
	}
	slices.Sort(shallow)
	return deep, slices.Compact(shallow)
}

// Reports says whether a finding belongs in the output, given the names of its
// own file and of all others that it involves.
func (w *Workspace) Reports(src *Source, involved ...string) bool {
	if !src.Asked {
		return false
	}
	if w.scope.changed == nil || src.path == "" || w.scope.changed[w.Config.Name] {
		return true
	}
	return slices.ContainsFunc(involved, func(name string) bool { return w.scope.changed[name] })
}
