package lint

import (
	"slices"

	"github.com/daemonlint/daemonlint/internal/facts"
	"github.com/daemonlint/daemonlint/internal/parallel"
	"github.com/daemonlint/daemonlint/internal/policy"
	"github.com/daemonlint/daemonlint/internal/workspace"
)

// plan chooses the clauses for each object. Running all of them on everything
// would cost several times the parsing, and only chosen ones get compiled.
func (l *Linter) plan(w *workspace.Workspace) []*job {
	var jobs []*job
	indexes := make(map[*workspace.Unit]*facts.Index, len(w.Units))
	byKind := make(map[policy.Subject]*candidates)
	for _, unit := range w.Units {
		indexes[unit] = facts.NewIndex(unit)
		for _, object := range unit.Objects {
			if !object.Source.Asked {
				continue
			}
			jobs = append(jobs, &job{unit: unit, object: object})
			if subject := subjectOf(object); byKind[subject] == nil {
				byKind[subject] = l.candidatesFor(subject)
			}
		}
	}
	return parallel.Map(jobs, func(j *job) *job {
		j.choose(byKind[subjectOf(j.object)], indexes[j.unit])
		return j
	})
}

func subjectOf(object *workspace.Object) policy.Subject {
	_, isWorkload := object.PodTemplate()
	return policy.Subject{Group: object.Group, Kind: object.Kind, BuiltIn: object.BuiltIn(), Workload: isWorkload}
}

func (l *Linter) candidatesFor(subject policy.Subject) *candidates {
	return newCandidates(policy.ClausesOf(slices.DeleteFunc(slices.Clone(l.catalog.Rules), func(rule *policy.Rule) bool {
		return rule.Source != "" || l.settings[rule.Name].Off || !rule.AppliesTo(subject)
	})))
}

func (j *job) choose(c *candidates, index *facts.Index) {
	var absent []string
	lacks := func(name string) bool {
		if _, known := j.facts[name]; known || slices.Contains(absent, name) {
			return !known
		}
		fact, ok := index.Get(name, j.object)
		if !ok {
			absent = append(absent, name)
			return true
		}
		if j.facts == nil {
			j.facts = make(map[string]facts.Fact)
		}
		j.facts[name] = fact
		return false
	}
	j.clauses = slices.DeleteFunc(c.triggeredBy(j.object.Value), func(clause *policy.Clause) bool {
		// A rule that compares needs a changed object, unless a fact tells it of another change.
		return (compares(clause) && len(clause.Facts) == 0 && !j.changed()) || slices.ContainsFunc(clause.Facts, lacks)
	})
	if j.changed() && slices.ContainsFunc(j.clauses, compares) {
		j.baseClauses = slices.DeleteFunc(c.triggeredBy(j.object.Base.Value), func(clause *policy.Clause) bool {
			return !refuses(clause.Rule) || compares(clause) || len(clause.Facts) > 0
		})
	}
}

func compares(clause *policy.Clause) bool { return clause.Rule.Base }

func (j *job) changed() bool { return j.object.Base != nil && j.object.Base != j.object }

// clausesOf returns the clauses that any job needs.
func clausesOf(jobs []*job) []*policy.Clause {
	var needed []*policy.Clause
	seen := make(map[*policy.Clause]bool)
	for _, j := range jobs {
		for _, clause := range slices.Concat(j.clauses, j.baseClauses) {
			if !seen[clause] {
				seen[clause], needed = true, append(needed, clause)
			}
		}
	}
	return needed
}
