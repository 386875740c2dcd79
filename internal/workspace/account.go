package workspace

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/manifest"
	"github.com/daemonlint/daemonlint/internal/source"
)

// account counts the input, and says what of it could not be checked.
func (l *loader) account() {
	w := l.result
	for _, t := range l.targets {
		if t.now != nil {
			w.Clusters = append(w.Clusters, t.now)
		}
	}
	for _, src := range w.Sources {
		switch {
		case !w.Covers(src):
		case src.failure != nil:
			l.cannotRead(src.Name, src.failure)
		case src.manifest:
			w.Files++
		default:
			w.Skipped++
		}
	}
	if !l.Changed {
		l.refuseEmptyInputs()
	}
	l.accountForPools()
	l.accountForSchemas()
}

// Covers reports whether the run is about a source: it was asked for and, under --changed, has changed.
func (w *Workspace) Covers(src *Source) bool {
	var names []string
	if w.scope.changed != nil {
		for _, input := range src.inputs {
			names = append(names, w.Names.Of(input))
		}
	}
	return w.Reports(src, names...)
}

// refuseEmptyInputs keeps a check of nothing from looking green.
func (l *loader) refuseEmptyInputs() {
	w := l.result
	holds := func(inside func(*Source) bool) bool {
		return slices.ContainsFunc(w.Sources, func(src *Source) bool {
			return inside(src) && (len(src.Objects)+len(src.Problems) > 0 || src.failure != nil)
		})
	}
	for _, dir := range l.scope.dirs {
		linked := func(src *Source) bool { return l.scope.files[src.path] && !slices.Contains(l.scope.named, src.path) }
		if !holds(func(src *Source) bool { return src.path != "" && (source.Within(src.path, dir) || linked(src)) }) {
			w.Failures = append(w.Failures, fmt.Errorf("found no Kubernetes object in the directory %q", l.names.Of(dir)))
		}
	}
	if l.scope.stdin && !holds(func(src *Source) bool { return src.path == "" }) {
		w.Failures = append(w.Failures, errors.New("found no Kubernetes object on standard input"))
	}
}

func (l *loader) accountForPools() {
	if len(l.result.Clusters) == 0 {
		l.unchecked(finding.CheckPools, "placement was not checked: no node pools are known; list them in .daemonlint.yaml, or give --pools")
		return
	}
	var homeless []string
	for _, unit := range l.result.Units {
		for _, object := range unit.Objects {
			if _, isWorkload := object.PodTemplate(); unit.Cluster == nil && isWorkload && l.result.Covers(object.Source) {
				homeless = append(homeless, object.Source.Name)
			}
		}
	}
	if len(homeless) > 0 {
		slices.Sort(homeless)
		l.unchecked(finding.CheckPools, "placement was not checked for the workloads in %s: no cluster with pools has these paths", someOf(slices.Compact(homeless)))
	}
}

func (l *loader) accountForSchemas() {
	kinds := make(map[string]bool)
	for _, unit := range l.result.Units {
		for _, object := range unit.Objects {
			refused := slices.ContainsFunc(object.Faults, func(f finding.Fault) bool { return len(f.Path) == 1 && f.Path[0].Key != "metadata" })
			if !object.Known && !(refused && manifest.IsBuiltInGroup(object.Group)) && l.result.Covers(object.Source) {
				kinds[object.Kind+" ("+object.APIVersion+")"] = true
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		l.unchecked(finding.CheckSchemas, "no schema for %s, so only its metadata was checked; list its CRD under `crds`", kind)
	}
}

// someOf lists the first few of many names.
func someOf(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
