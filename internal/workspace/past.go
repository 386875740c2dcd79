package workspace

import (
	"slices"

	"github.com/daemonlint/daemonlint/internal/git"
	"github.com/daemonlint/daemonlint/internal/kustomize"
	"github.com/daemonlint/daemonlint/internal/parallel"
	"github.com/daemonlint/daemonlint/internal/source"
)

// past is how the repository was laid out at the base. A changed kustomization
// can take a plain file in, or let one go, without that file changing.
type past struct {
	*loader
	revision *git.Revision
	reader   *kustomize.Reader

	overlaysNow, overlaysThen []*kustomize.Overlay
	claimedNow, claimedThen   map[string]bool
}

func (l *loader) pastOf(revision *git.Revision) *past {
	p := &past{loader: l, revision: revision, reader: l.kustomizeReader(revision)}
	changed := slices.DeleteFunc(revision.Changes(), func(path string) bool { return !kustomize.IsFile(path) })
	p.overlaysNow, p.overlaysThen = l.overlays, l.overlays
	if len(changed) > 0 {
		paths := changed
		for _, overlay := range l.overlays {
			paths = append(paths, overlay.Path)
		}
		slices.Sort(paths)
		p.overlaysThen = scanAll(p.reader, slices.Compact(paths))
	}
	p.claimedNow, p.claimedThen = claimsOf(p.overlaysNow, nil).claimed, claimsOf(p.overlaysThen, nil).claimed
	return p
}

// differs reports whether a source whose inputs are unchanged was something else at the base.
func (p *past) differs(src *Source) bool {
	if src.release != nil {
		return src.release.Configured && p.baseConfig != p.Config
	}
	return !src.Rendered && p.claimedThen[src.path] != p.claimedNow[src.path]
}

// source returns what a source held at the base.
func (p *past) source(src *Source) *Source {
	existed, _ := p.revision.Stat(src.path)
	switch {
	case src.release != nil:
		return p.chartAtBase(src, p.revision)
	case existed && src.overlay != nil:
		return build(p.overlaySource(p.reader.Scan(src.path)))
	case existed && !p.claimedThen[src.path]:
		return p.readFile(p.revision, src.path)
	}
	return &Source{}
}

// changesElsewhere returns the changed places that the run did not read, since an object may have moved from there.
func (p *past) changesElsewhere() []change {
	read := make(map[string]bool)
	for _, src := range p.result.Sources {
		read[src.path] = true
	}
	files := p.revision.Changes()
	for path := range p.claimedNow {
		if !p.claimedThen[path] && !p.revision.Changed(path) {
			files = append(files, path)
		}
	}
	files = slices.DeleteFunc(files, func(path string) bool {
		return read[path] || !source.HasManifestExtension(path) || p.Config.Excludes(path) || p.ownedByChart(path)
	})
	changes := parallel.Map(files, func(path string) change {
		c := change{now: &Source{}, old: p.source(&Source{path: path})}
		if !p.claimedNow[path] {
			c.now = p.readFile(p.tree, path)
		}
		return c
	})
	return append(changes, p.overlayChanges(read)...)
}

// overlayChanges returns the unread overlays that were or are a top, and have changed or stopped being one.
func (p *past) overlayChanges(read map[string]bool) []change {
	everywhere := func(string) bool { return true }
	type versions struct{ now, then *kustomize.Overlay }
	byPath := make(map[string]versions)
	for _, overlay := range tops(p.overlaysNow, everywhere) {
		byPath[overlay.Path] = versions{now: overlay}
	}
	for _, overlay := range tops(p.overlaysThen, everywhere) {
		byPath[overlay.Path] = versions{byPath[overlay.Path].now, overlay}
	}
	var changed []versions
	for path, v := range byPath {
		if !read[path] && (v.now == nil || v.then == nil || slices.ContainsFunc(v.now.Inputs, p.revision.Changed)) {
			changed = append(changed, v)
		}
	}
	return parallel.Map(changed, func(v versions) change {
		c := change{now: &Source{}, old: &Source{}}
		if v.now != nil {
			c.now = build(p.overlaySource(v.now))
		}
		if v.then != nil {
			c.old = build(p.overlaySource(p.reader.Scan(v.then.Path)))
		}
		return c
	})
}
