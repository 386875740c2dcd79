package lint

import (
	"slices"
	"strings"

	"github.com/daemonlint/daemonlint/internal/facts"
	"github.com/daemonlint/daemonlint/internal/parallel"
	"github.com/daemonlint/daemonlint/internal/policy"
	"github.com/daemonlint/daemonlint/internal/workspace"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// plan chooses the rules for each object. Running all of them on everything
// would cost several times the parsing, and only chosen rules get compiled.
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

// candidates are the rules for one kind.
type candidates struct {
	rules []*policy.Rule
	// byField holds, for each key, the rules that list it under `fields`.
	byField map[string][]trigger
}

// trigger is a rule, by index, that runs where a key is written, or only where it is written in a parent.
type trigger struct {
	rule   int
	parent string
}

func (l *Linter) candidatesFor(subject policy.Subject) *candidates {
	c := &candidates{byField: make(map[string][]trigger)}
	for _, rule := range l.catalog.Rules {
		if rule.Source != "" || l.settings[rule.Name].Off || !rule.AppliesTo(subject) {
			continue
		}
		for _, field := range rule.Fields {
			c.byField[field] = append(c.byField[field], trigger{rule: len(c.rules)})
			// A key may hold a dot itself, so both readings count.
			if parent, key, nested := strings.Cut(field, "."); nested {
				c.byField[key] = append(c.byField[key], trigger{len(c.rules), parent})
			}
		}
		c.rules = append(c.rules, rule)
	}
	return c
}

// triggeredBy returns the candidates that list no fields, or one that is written in the value.
func (c *candidates) triggeredBy(value *yamldoc.Node) []*policy.Rule {
	triggered := make([]bool, len(c.rules))
	var visit func(node *yamldoc.Node)
	visit = func(node *yamldoc.Node) {
		for _, item := range node.Items {
			if item.KeyPos != (yamldoc.Pos{}) {
				for _, t := range c.byField[item.Key] {
					triggered[t.rule] = triggered[t.rule] || t.parent == "" || t.parent == node.Key
				}
			}
			visit(item)
		}
	}
	if len(c.byField) > 0 && value != nil {
		visit(value)
	}
	var rules []*policy.Rule
	for i, rule := range c.rules {
		if triggered[i] || len(rule.Fields) == 0 {
			rules = append(rules, rule)
		}
	}
	return rules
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
	j.rules = slices.DeleteFunc(c.triggeredBy(j.object.Value), func(rule *policy.Rule) bool {
		// A rule that compares needs a changed object, unless a fact tells it of another change.
		return (rule.Base && len(rule.Facts) == 0 && !j.changed()) || slices.ContainsFunc(rule.Facts, lacks)
	})
	if j.changed() && slices.ContainsFunc(j.rules, func(rule *policy.Rule) bool { return rule.Base }) {
		j.baseRules = slices.DeleteFunc(c.triggeredBy(j.object.Base.Value), func(rule *policy.Rule) bool {
			return !refuses(rule) || rule.Base || len(rule.Facts) > 0
		})
	}
}

func (j *job) changed() bool { return j.object.Base != nil && j.object.Base != j.object }

// rulesOf returns the rules that any job needs.
func (l *Linter) rulesOf(jobs []*job) []*policy.Rule {
	needed := make(map[*policy.Rule]bool)
	for _, j := range jobs {
		for _, rule := range j.rules {
			needed[rule] = true
		}
		for _, rule := range j.baseRules {
			needed[rule] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(l.catalog.Rules), func(rule *policy.Rule) bool { return !needed[rule] })
}
