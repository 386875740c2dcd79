package policy

// Clause is a part of a rule that is compiled and run by itself: one definition
// of a built-in rule's `findings`, or all of a rule of the user's.
type Clause struct {
	Rule *Rule
	// When lists what the clause looks for, from a `# when:` comment above it.
	// In an object with none of that it finds nothing, and need not run.
	When []string

	statement *statement // nil for a whole rule
}

// Clauses returns the rule's parts, in the order in which they are written.
func (r *Rule) Clauses() []*Clause {
	r.clausesOnce.Do(func() {
		if r.Own {
			r.clauses = []*Clause{{Rule: r}}
			return
		}
		for _, s := range r.module.outline().statements {
			if s.name == findingsName {
				r.clauses = append(r.clauses, &Clause{Rule: r, When: s.when, statement: s})
			}
		}
	})
	return r.clauses
}

// ClausesOf returns the clauses of all the rules.
func ClausesOf(rules []*Rule) []*Clause {
	var clauses []*Clause
	for _, rule := range rules {
		clauses = append(clauses, rule.Clauses()...)
	}
	return clauses
}

// Unabridged returns a catalog whose rules are compiled and run whole, as `opa eval`
// would. It gives the same findings more slowly, which is how `# when:` is tested.
func (c *Catalog) Unabridged() *Catalog {
	whole := &Catalog{libraries: c.libraries}
	for _, rule := range c.Rules {
		twin := &Rule{Metadata: rule.Metadata, module: rule.module}
		if rule.Source == "" {
			twin.clauses = []*Clause{{Rule: twin}}
		}
		twin.clausesOnce.Do(func() {})
		whole.Rules = append(whole.Rules, twin)
	}
	return whole
}
