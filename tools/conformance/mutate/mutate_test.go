package mutate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/daemonlint/daemonlint/tools/conformance/apply"
)

const pod = `
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {tier: "1"}}
spec:
  hostPID: true
  containers:
    - name: web
      image: web:1
      args: [a, b]
      env: [{name: A, value: b}]
      ports: [{containerPort: 80}]
      resources: {limits: {cpu: 500m}}
`

func draw(t *testing.T, seed uint64, operators []Operator, n int) []Mutant {
	t.Helper()
	origins, err := Parse([]byte(pod))
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(rand.New(rand.NewPCG(seed, 0)), origins, apply.Scheme())
	if err != nil {
		t.Fatal(err)
	}
	mutants := make([]Mutant, n)
	for i := range mutants {
		if mutants[i], err = g.Next(operators); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := origins[0].encode(); err != nil || text != origins[0].Text {
		t.Fatalf("the origin was changed: %v\n%s", err, text)
	}
	return mutants
}

func TestEveryOperatorMakesDistinctYAML(t *testing.T) {
	for _, operators := range [][]Operator{Mistakes(), Edits()} {
		texts, used := map[string]bool{}, map[string]bool{}
		for _, m := range draw(t, 1, operators, 120) {
			if texts[m.Text] || m.Text == m.Origin.Text {
				t.Errorf("%s %s makes nothing new", m.Operator, m.Change)
			}
			if err := yaml.Unmarshal([]byte(m.Text), &yaml.Node{}); err != nil {
				t.Errorf("%s %s: %v", m.Operator, m.Change, err)
			}
			texts[m.Text], used[m.Operator] = true, true
		}
		for _, operator := range operators {
			if !used[operator.name] {
				t.Errorf("%s was never applied", operator.name)
			}
		}
	}
}

func TestTheSeedDecides(t *testing.T) {
	sameText := func(a, b Mutant) bool { return a.Text == b.Text }
	first := draw(t, 7, Mistakes(), 50)
	if !slices.EqualFunc(first, draw(t, 7, Mistakes(), 50), sameText) {
		t.Error("one seed gave two sequences")
	}
	if slices.EqualFunc(first, draw(t, 8, Mistakes(), 50), sameText) {
		t.Error("two seeds gave one sequence")
	}
}

func TestUnquotedValuesStayBare(t *testing.T) {
	for _, m := range draw(t, 1, []Operator{{"unquote", unquote}}, 50) {
		if _, value, _ := strings.Cut(m.Change, " = "); !strings.Contains(m.Text, " "+value+"\n") {
			t.Errorf("%s gave\n%s", m.Change, m.Text)
		}
	}
}
