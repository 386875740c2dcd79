package mutate

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	"gopkg.in/yaml.v3"
)

// site is one value in a manifest.
type site struct {
	origin *Manifest
	parent *yaml.Node
	// key is nil for an item of a list and for the root.
	key, value *yaml.Node
	path       string
	// slot names the place in the API wherever it recurs: "Container.image", "Container.args[]".
	slot string
	// typ is nil inside a custom resource.
	typ reflect.Type
}

// with is the site's entry holding another value.
func (s site) with(value *yaml.Node) []*yaml.Node {
	if s.key == nil {
		return []*yaml.Node{value}
	}
	return []*yaml.Node{s.key, value}
}

// owner is the prefix of the slots of the site's fields.
func (s site) owner() string {
	if s.typ != nil && s.typ.Kind() == reflect.Struct {
		return s.typ.Name()
	}
	return s.slot
}

func (s site) isRoot() bool { return s.parent.Kind == yaml.DocumentNode }

func (s site) isString() bool {
	return s.value.Kind == yaml.ScalarNode && s.value.ShortTag() == "!!str"
}

// walk appends the site and all those below it.
func (s site) walk(sites []site) []site {
	sites = append(sites, s)
	switch s.value.Kind {
	case yaml.SequenceNode:
		for i, item := range s.value.Content {
			path := fmt.Sprintf("%s[%d]", s.path, i)
			sites = site{s.origin, s.value, nil, item, path, s.slot + "[]", element(s.typ)}.walk(sites)
		}
	case yaml.MappingNode:
		known := fields(s.typ)
		for i := 0; i < len(s.value.Content); i += 2 {
			key := s.value.Content[i]
			path := strings.TrimPrefix(s.path+"."+key.Value, ".")
			child := site{s.origin, s.value, key, s.value.Content[i+1], path, s.owner() + "." + key.Value, known[key.Value]}
			if s.typ != nil && s.typ.Kind() == reflect.Map {
				child.typ = element(s.typ)
			}
			sites = child.walk(sites)
		}
	}
	return sites
}

// fields gives the JSON fields of a struct, with those of the structs that it embeds.
func fields(t reflect.Type) map[string]reflect.Type {
	known := map[string]reflect.Type{}
	if t == nil || t.Kind() != reflect.Struct {
		return known
	}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name != "" && name != "-":
			known[name] = pointee(field.Type)
		case field.Anonymous:
			maps.Copy(known, fields(field.Type))
		}
	}
	return known
}

func element(t reflect.Type) reflect.Type {
	if t == nil || t.Kind() != reflect.Slice && t.Kind() != reflect.Map {
		return nil
	}
	return pointee(t.Elem())
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func field(mapping *yaml.Node, name string) *yaml.Node {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// bare is a scalar written without quotes, whatever YAML makes of it.
func bare(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

func quoted(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: text}
}

func list(items ...*yaml.Node) *yaml.Node { return &yaml.Node{Kind: yaml.SequenceNode, Content: items} }

func mapping(entries ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: entries}
}

// blockStyle puts each field on a line of its own, so that a mutation changes few lines.
func blockStyle(n *yaml.Node) {
	n.Style &^= yaml.FlowStyle
	n.HeadComment, n.LineComment, n.FootComment = "", "", ""
	for _, child := range n.Content {
		blockStyle(child)
	}
}

// inline writes a value on one line.
func inline(n *yaml.Node) string {
	parts := make([]string, len(n.Content))
	for i, child := range n.Content {
		parts[i] = inline(child)
	}
	switch {
	case n.Kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == yaml.MappingNode:
		var entries []string
		for i := 0; i < len(parts); i += 2 {
			entries = append(entries, parts[i]+": "+parts[i+1])
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case n.Style != 0:
		return fmt.Sprintf("%q", n.Value)
	}
	return n.Value
}
