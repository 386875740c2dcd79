package policy

import (
	"slices"
	"strings"
	"testing"
)

// Git may check the embedded rules out with CRLF.
func TestClausesDoNotDependOnLineEnds(t *testing.T) {
	catalog, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	withCRLF := func(m *module) *module {
		return builtInModule(m.name, strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(m.text))
	}
	converted := &Catalog{}
	for _, library := range catalog.libraries {
		converted.libraries = append(converted.libraries, withCRLF(library))
	}
	for _, rule := range catalog.Rules {
		twin, err := parseRule(withCRLF(rule.module))
		if err != nil {
			t.Fatal(err)
		}
		same := func(a, b *Clause) bool { return a.statement.line == b.statement.line && slices.Equal(a.When, b.When) }
		if twin.Name != rule.Name || twin.Title != rule.Title || !slices.EqualFunc(twin.Clauses(), rule.Clauses(), same) {
			t.Errorf("%s is read differently with CRLF", rule.Name)
		}
		converted.Rules = append(converted.Rules, twin)
	}
	if err := converted.NewEngine().Compile(ClausesOf(converted.Rules)); err != nil {
		t.Error(err)
	}
}
