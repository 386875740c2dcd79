package schema

import (
	"slices"

	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// storing does what the server does before it validates: it drops nulls and
// zero values, and applies defaults. A value of the wrong type stays as it is.
// It also loads every definition that the value reaches, which validation relies on.
type storing struct {
	path     yamldoc.Path
	gated    []yamldoc.Path  // fields dropped because their feature is off
	warnings []finding.Fault // values that are accepted, but not read as meant
}

func (st *storing) value(s *shape, n *yamldoc.Node) *yamldoc.Node {
	s = s.body()
	switch {
	case n.Kind == yamldoc.Map && s.is("object"):
		return st.withDefaults(s, st.members(s, n))
	case n.Kind == yamldoc.List && s.Items != nil:
		return rewrite(n, func(i int, item *yamldoc.Node) *yamldoc.Node {
			st.path = append(st.path, yamldoc.Step{Index: i, IsIndex: true})
			defer st.leave()
			return st.value(s.Items, orZero(s.Items, item))
		})
	case s.Check == checkFileMode:
		if fault, ok := decimalFileMode(n, st.path); ok && fault.Severity == finding.Warning {
			st.warnings = append(st.warnings, fault)
		}
	}
	return n
}

func (st *storing) leave() { st.path = st.path[:len(st.path)-1] }

func (st *storing) members(s *shape, n *yamldoc.Node) *yamldoc.Node {
	return rewrite(n, func(_ int, member *yamldoc.Node) *yamldoc.Node {
		st.path = append(st.path, yamldoc.Step{Key: member.Key})
		defer st.leave()
		if property := s.Properties[member.Key]; property != nil {
			return st.field(s, property, member)
		}
		if s.Additional.values == nil {
			return member
		}
		if member.Kind == yamldoc.Null {
			return st.nullEntry(s, member)
		}
		return st.value(s.Additional.values, member)
	})
}

func (st *storing) field(parent, s *shape, n *yamldoc.Node) *yamldoc.Node {
	body := s.body()
	switch {
	case n.Kind == yamldoc.Null && !s.Nullable:
		return nil
	case s.Gated:
		st.gated = append(st.gated, slices.Clone(st.path))
	case !parent.goType || s.Pointer || !body.takes(n):
	case n.Kind == yamldoc.Map && body.is("object"):
		if n = st.members(body, n); len(n.Items) == 0 {
			return nil
		}
		return st.withDefaults(body, n)
	case isZero(body, n):
		return nil
	}
	return st.value(s, n)
}

func (st *storing) nullEntry(s *shape, n *yamldoc.Node) *yamldoc.Node {
	values := s.Additional.values
	if s.Keys != nil && s.Keys.Check == checkLabelKey && values.is("string") {
		st.warnings = append(st.warnings, nullLabel(st.path))
	}
	if n = orZero(values, n); n.Kind == yamldoc.Null && !values.Nullable {
		return nil
	}
	return st.value(values, n)
}

func (st *storing) withDefaults(s *shape, n *yamldoc.Node) *yamldoc.Node {
	for _, name := range s.filled {
		if n.Get(name) != nil {
			continue
		}
		if property := s.Properties[name]; property.fallback != nil {
			n = n.With(name, new(storing).value(property, property.fallback))
		} else if implied := st.withDefaults(property.body(), yamldoc.NewMap()); len(implied.Items) > 0 {
			n = n.With(name, implied)
		}
	}
	return withConditionalDefaults(s, n)
}

// isZero reports whether a Go field that is no pointer cannot tell the value from an absent one.
func isZero(s *shape, n *yamldoc.Node) bool {
	if len(s.Types) == 0 || s.Format == formatQuantity || s.Format == formatTime || s.Format == formatMicroTime {
		return false
	}
	switch n.Kind {
	case yamldoc.Bool:
		return !n.Bool()
	case yamldoc.Number:
		value, _ := n.Float()
		return value == 0
	case yamldoc.String:
		return n.Text == ""
	default:
		return len(n.Items) == 0
	}
}

// orZero reads a null in a list or a map, where there is no field to leave unset.
func orZero(s *shape, n *yamldoc.Node) *yamldoc.Node {
	switch {
	case n.Kind != yamldoc.Null || s.Nullable:
		return n
	case s.body().goType:
		return inPlaceOf(n, zero(s.body()))
	case s.fallback != nil:
		return inPlaceOf(n, s.fallback)
	default:
		return n
	}
}

func zero(s *shape) *yamldoc.Node {
	switch {
	case s.is("object"):
		return yamldoc.NewMap()
	case s.is("array"):
		return yamldoc.NewList()
	case s.is("boolean"):
		return yamldoc.NewScalar(yamldoc.Bool, "false")
	case s.is("integer"), s.is("number"):
		return yamldoc.NewScalar(yamldoc.Number, "0")
	case s.Format == formatQuantity:
		return stringNode("0")
	default:
		return stringNode("")
	}
}
