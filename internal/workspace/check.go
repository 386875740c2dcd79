package workspace

import (
	"maps"
	"slices"
	"strings"

	"github.com/daemonlint/daemonlint/internal/config"
	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/manifest"
	"github.com/daemonlint/daemonlint/internal/parallel"
	"github.com/daemonlint/daemonlint/internal/schema"
	"github.com/daemonlint/daemonlint/internal/source"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// check fills the units with their objects, each checked against its schema.
func (l *loader) check(units []*Unit, bases map[*manifest.Object]*manifest.Object) {
	type job struct {
		object    *Object
		validator *schema.Validator
	}
	var jobs []job
	shared := l.sharedDefinitions()
	validators := make(map[schema.Version]*schema.Validator)
	for _, unit := range units {
		if validators[unit.Version] == nil {
			validators[unit.Version] = schema.NewValidator(unit.Version, shared.agreed())
		}
		forCustom := validators[unit.Version]
		if own := definitionsIn(unit.sources); shared.disputes(own) {
			forCustom = schema.NewValidator(unit.Version, shared.overriddenBy(own).agreed())
		}
		for _, src := range unit.sources {
			for _, written := range src.Objects {
				next := job{&Object{Object: written, Source: src}, validators[unit.Version]}
				if strings.Contains(written.Group, ".") {
					next.validator = forCustom
				}
				unit.Objects, jobs = append(unit.Objects, next.object), append(jobs, next)
			}
		}
	}
	parallel.Map(jobs, func(j job) struct{} {
		object := j.object
		object.check(j.validator)
		if old := bases[object.Object]; old == object.Object || (old != nil && old.Root.Equal(object.Root)) {
			object.Base = object
		} else if old != nil {
			object.Base = &Object{Object: old, Source: object.Source}
			object.Base.check(j.validator)
		}
		return struct{}{}
	})
}

func (o *Object) check(validator *schema.Validator) {
	if o.Encrypted = manifest.IsEncrypted(o.Root); o.Encrypted {
		o.Result = validator.CheckMetadata(manifest.WithoutCiphertext(o.Root))
		o.Known = false
		return
	}
	o.Result = validator.Check(o.Root)
	var open []yamldoc.Path
	for _, overlay := range o.Source.listedBy {
		open = append(open, overlay.Open(o.Object, o.Source.path)...)
	}
	// What an overlay may fill in or replace is not known to be missing or wrong.
	o.Faults = slices.DeleteFunc(o.Faults, func(fault finding.Fault) bool {
		return (fault.Rule == "missing-field" || fault.Rule == "invalid-value") && slices.ContainsFunc(open, fault.Path.Overlaps)
	})
	o.Open = open
}

// definitions holds the distinct versions of each CustomResourceDefinition, by name.
type definitions map[string][]*yamldoc.Node

func definitionsIn(sources []*Source) definitions {
	found := make(definitions)
	for _, src := range sources {
		for _, object := range src.Objects {
			if object.Kind != "CustomResourceDefinition" || object.Group != "apiextensions.k8s.io" {
				continue
			}
			same := func(other *yamldoc.Node) bool { return other.Get("spec").Equal(object.Root.Get("spec")) }
			if !slices.ContainsFunc(found[object.Name], same) {
				found[object.Name] = append(found[object.Name], object.Root)
			}
		}
	}
	return found
}

// sharedDefinitions returns the definitions among the inputs, and those under the config's crds.
func (l *loader) sharedDefinitions() definitions {
	var files []string
	for _, path := range config.Values(l.Config.CRDs) {
		if _, isDir := (source.Disk{}).Stat(path); isDir {
			files = append(files, source.Walker{}.Walk(path).Files...)
		} else {
			files = append(files, path)
		}
	}
	configured := parallel.Map(files, func(path string) *Source { return l.readFile(source.Disk{}, path) })
	for _, src := range configured {
		if src.failure != nil {
			l.cannotRead(src.Name, src.failure)
		}
	}
	return definitionsIn(slices.Concat(configured, l.result.Sources))
}

// agreed returns the definitions of which there is one version. With several,
// any choice could give a false error, so their resources stay unchecked.
func (d definitions) agreed() []*yamldoc.Node {
	var roots []*yamldoc.Node
	for _, name := range slices.Sorted(maps.Keys(d)) {
		if len(d[name]) == 1 {
			roots = append(roots, d[name][0])
		}
	}
	return roots
}

// disputes reports whether one of a unit's own definitions has rivals elsewhere.
func (d definitions) disputes(own definitions) bool {
	for name := range own {
		if len(d[name]) > 1 {
			return true
		}
	}
	return false
}

func (d definitions) overriddenBy(own definitions) definitions {
	merged := maps.Clone(d)
	maps.Copy(merged, own)
	return merged
}
