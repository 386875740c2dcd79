// Package mutate makes seeded single changes to valid manifests. It knows nothing of which changes Kubernetes refuses.
package mutate

import (
	"bytes"
	_ "embed" // for alternatives.yaml
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

//go:embed alternatives.yaml
var alternatives []byte

// Manifest is an object to start from.
type Manifest struct {
	// ID is its kind and name.
	ID   string
	Text string

	document *yaml.Node
}

// Parse reads a stream of manifests.
func Parse(data []byte) ([]*Manifest, error) {
	var manifests []*Manifest
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		m := &Manifest{document: &yaml.Node{}}
		if err := decoder.Decode(m.document); errors.Is(err, io.EOF) {
			return manifests, nil
		} else if err != nil {
			return nil, err
		}
		root := m.document.Content[0]
		kind, name := field(root, "kind"), field(field(root, "metadata"), "name")
		if kind == nil || name == nil || field(root, "apiVersion") == nil {
			return nil, fmt.Errorf("line %d: a manifest needs an apiVersion, a kind and a name", root.Line)
		}
		blockStyle(m.document)
		text, err := m.encode()
		if err != nil {
			return nil, err
		}
		m.ID, m.Text = kind.Value+"/"+name.Value, text
		manifests = append(manifests, m)
	}
}

func (m *Manifest) encode() (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(m.document), encoder.Close())
	return text.String(), err
}

// Mutant is a manifest with one change.
type Mutant struct {
	Origin   *Manifest
	Operator string
	// Change names the field and what it became.
	Change string
	Text   string
}

// Generator draws mutants, never the same one twice.
type Generator struct {
	// EvenByManifest gives each manifest the same chance, where otherwise each value has.
	EvenByManifest bool

	random     *rand.Rand
	sites      []site
	byManifest [][]site
	// values holds, for each slot, what the manifests and alternatives.yaml put there.
	values map[string][]*yaml.Node
	seen   map[string]bool
}

// New returns a generator over origins, whose built-in kinds are in scheme.
func New(random *rand.Rand, origins []*Manifest, scheme *runtime.Scheme) (*Generator, error) {
	g := &Generator{random: random, values: map[string][]*yaml.Node{}, seen: map[string]bool{}}
	var listed map[string][]yaml.Node
	if err := yaml.Unmarshal(alternatives, &listed); err != nil {
		return nil, err
	}
	for slot, values := range listed {
		for i := range values {
			blockStyle(&values[i])
			g.values[slot] = append(g.values[slot], &values[i])
		}
	}
	for _, m := range origins {
		root := site{origin: m, parent: m.document, value: m.document.Content[0]}
		root.slot = field(root.value, "kind").Value
		root.typ = scheme.AllKnownTypes()[schema.FromAPIVersionAndKind(field(root.value, "apiVersion").Value, root.slot)]
		g.byManifest = append(g.byManifest, root.walk(nil))
		g.seen[m.Text] = true
	}
	g.sites = slices.Concat(g.byManifest...)
	for _, s := range g.sites {
		same := func(known *yaml.Node) bool { return inline(known) == inline(s.value) }
		if !slices.ContainsFunc(g.values[s.slot], same) {
			g.values[s.slot] = append(g.values[s.slot], s.value)
		}
	}
	return g, nil
}

// Next picks one of the operators, then a value in the manifests that it applies to.
func (g *Generator) Next(operators []Operator) (Mutant, error) {
	const operatorDraws, siteDraws = 100, 2000
	for range operatorDraws {
		operator := pick(g, operators)
		for range siteDraws {
			s := pick(g, g.sites)
			if g.EvenByManifest {
				s = pick(g, pick(g, g.byManifest))
			}
			change, ok := operator.apply(g, s)
			if !ok {
				continue
			}
			text, err := s.rewrite(change.entry)
			if err != nil {
				return Mutant{}, err
			}
			if g.seen[text] {
				// Drawing the operator anew keeps one with few mutants left from stalling the run.
				break
			}
			g.seen[text] = true
			return Mutant{Origin: s.origin, Operator: operator.name, Change: strings.TrimSpace(s.path + " " + change.summary), Text: text}, nil
		}
	}
	return Mutant{}, errors.New("the manifests have no more distinct mutations")
}

// rewrite is the text of the site's manifest with entry in place of the site's own.
func (s site) rewrite(entry []*yaml.Node) (string, error) {
	original := s.parent.Content
	defer func() { s.parent.Content = original }()
	end := slices.Index(original, s.value) + 1
	s.parent.Content = slices.Concat(original[:end-len(s.with(nil))], entry, original[end:])
	return s.origin.encode()
}

// valueFor is a value that someone might write in a slot: one known for it, or else a guess from its type.
func (g *Generator) valueFor(slot string, t reflect.Type) *yaml.Node {
	if known := g.values[slot]; len(known) > 0 {
		return pick(g, known)
	}
	switch {
	case t == nil || t.Kind() == reflect.String:
		return bare("example")
	case t.Kind() == reflect.Bool:
		return bare(pick(g, []string{"true", "false"}))
	case t.Kind() == reflect.Slice:
		return list(g.valueFor(slot+"[]", element(t)))
	case t.Kind() == reflect.Map:
		return mapping(bare("example"), g.valueFor(slot+".example", element(t)))
	case t.Name() == "Time":
		return quoted("2026-05-31T02:00:00Z")
	case t.Kind() != reflect.Struct || t.Name() == "Quantity" || t.Name() == "IntOrString":
		return bare(pick(g, []string{"0", "1", "5"}))
	}
	return mapping()
}

func pick[T any](g *Generator, choices []T) T { return choices[g.random.IntN(len(choices))] }
