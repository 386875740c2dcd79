package workspace

import (
	"slices"
	"strings"

	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/manifest"
	"github.com/daemonlint/daemonlint/internal/parallel"
	"github.com/daemonlint/daemonlint/internal/schema"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// check fills the units with their objects, each checked against its schema.
func (l *loader) check(units []*Unit, bases map[*manifest.Object]*manifest.Object) {
	type job struct {
		object    *Object
		validator *schema.Validator
	}
	var jobs []job
	shared, definedBy := l.sharedDefinitions()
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
					next.validator, next.object.DefinedBy = forCustom, definedBy[written.Group]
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
