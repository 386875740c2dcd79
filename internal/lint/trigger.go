package lint

import (
	"strings"

	"github.com/daemonlint/daemonlint/internal/policy"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// candidates are the clauses for one kind, indexed by what has to be in an object for each to run.
type candidates struct {
	clauses []*policy.Clause
	byKey   map[string][]trigger
	// byParent holds the triggers that take any key with a certain text in it.
	byParent map[string][]trigger
}

// trigger is one word of a rule's `fields`, or of a clause's `# when:`.
type trigger struct {
	clause int
	// gate is the one of a clause's two conditions that the word meets.
	gate gates

	parent  string // the key above, past any list
	part    string // of the key, in lower case
	value   string
	several bool // the value has more than one item
}

type gates uint8

const (
	fieldsGate gates = 1 << iota
	whenGate
)

func newCandidates(clauses []*policy.Clause) *candidates {
	c := &candidates{clauses: clauses, byKey: make(map[string][]trigger), byParent: make(map[string][]trigger)}
	for i, clause := range clauses {
		for _, field := range clause.Rule.Fields {
			c.addKey(field, trigger{clause: i, gate: fieldsGate})
		}
		for _, word := range clause.When {
			t := trigger{clause: i, gate: whenGate}
			word, t.several = strings.CutSuffix(word, "[1]")
			word, t.value, _ = strings.Cut(word, "=")
			if parent, part, isPattern := strings.Cut(word, ".*"); isPattern {
				t.part = strings.TrimSuffix(part, "*")
				c.byParent[parent] = append(c.byParent[parent], t)
			} else {
				c.addKey(word, t)
			}
		}
	}
	return c
}

func (c *candidates) addKey(key string, t trigger) {
	c.byKey[key] = append(c.byKey[key], t)
	// A key may hold a dot itself, so both readings count.
	if parent, rest, nested := strings.Cut(key, "."); nested {
		t.parent = parent
		c.byKey[rest] = append(c.byKey[rest], t)
	}
}

// firesOn reports whether a map's member meets the trigger. A default counts for `when`, and not for `fields`.
func (t *trigger) firesOn(parent string, member *yamldoc.Node) bool {
	return (t.gate == whenGate || member.KeyPos != yamldoc.Pos{}) &&
		(t.parent == "" || t.parent == parent) && (t.value == "" || t.value == member.Text) && (!t.several || len(member.Items) > 1) &&
		(t.part == "" || strings.Contains(strings.ToLower(member.Key), t.part))
}

// triggeredBy returns the clauses that may find something in the value.
func (c *candidates) triggeredBy(value *yamldoc.Node) []*policy.Clause {
	open := make([]gates, len(c.clauses))
	if value != nil {
		c.visit(value, "", open)
	}
	var clauses []*policy.Clause
	for i, clause := range c.clauses {
		if (open[i]&fieldsGate != 0 || len(clause.Rule.Fields) == 0) && (open[i]&whenGate != 0 || len(clause.When) == 0) {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

func (c *candidates) visit(node *yamldoc.Node, parent string, open []gates) {
	if node.Kind == yamldoc.List {
		for _, item := range node.Items {
			c.visit(item, parent, open)
		}
		return
	}
	patterns := c.byParent[parent]
	for _, member := range node.Items {
		for _, triggers := range [...][]trigger{c.byKey[member.Key], patterns} {
			for i := range triggers {
				if t := &triggers[i]; t.firesOn(parent, member) {
					open[t.clause] |= t.gate
				}
			}
		}
		if len(member.Items) > 0 {
			c.visit(member, member.Key, open)
		}
	}
}
