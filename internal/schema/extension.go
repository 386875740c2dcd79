package schema

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// The keywords that the extension reports under.
const (
	keywordFormat = "format"  // the value cannot be decoded
	keywordCheck  = "x-check" // the value is decoded, and refused
	keywordUnique = "x-kubernetes-list-type"
)

// checks is the validator's extension for what JSON Schema cannot say.
type checks struct{ shape *shape }

func (s *shape) hasChecks() bool {
	return s.Format != "" || s.Check != "" || s.ListType == "set" || s.ListType == "map"
}

func (c checks) Validate(ctx jsonschema.ValidationContext, value any) error {
	switch {
	case formatComplaint(c.shape, value).problem != "":
		return ctx.Error(keywordFormat, "cannot be decoded")
	case checkComplaint(c.shape, value).problem != "":
		return ctx.Error(keywordCheck, "is refused")
	case len(repeats(c.shape, value)) > 0:
		return ctx.Error(keywordUnique, "repeats an item")
	default:
		return nil
	}
}

// scalar is a string or a number, as the server receives it.
type scalar struct {
	text     string
	isNumber bool
}

func scalarOf(value any) (scalar, bool) {
	switch value := value.(type) {
	case string:
		return scalar{text: value}, true
	case json.Number:
		return scalar{text: string(value), isNumber: true}, true
	default:
		return scalar{}, false
	}
}

func formatComplaint(s *shape, value any) complaint {
	if v, ok := scalarOf(value); ok && s.goType {
		return decodable(s.Format, v)
	}
	return complaint{}
}

func checkComplaint(s *shape, value any) complaint {
	v, isScalar := scalarOf(value)
	switch members, isMap := value.(map[string]any); {
	case isMap:
		return checkMap(s.Check, members)
	case !isScalar:
		return complaint{}
	case !s.goType:
		return customFormat(s.Format, v)
	case s.Check == "":
		return complaint{}
	}
	name, orEmpty := strings.CutSuffix(s.Check, "-or-empty")
	if orEmpty && v.text == "" {
		return complaint{}
	}
	return namedCheck(name)(v)
}

type repeat struct{ first, later int }

// repeats finds the items that a CRD's list of type set or map may not hold twice.
func repeats(s *shape, value any) []repeat {
	items, _ := value.([]any)
	if s.ListType != "set" && (s.ListType != "map" || len(s.ListMapKeys) == 0) {
		return nil
	}
	var found []repeat
	seen := map[string]int{}
	for i, item := range items {
		if members, ok := item.(map[string]any); ok && s.ListType == "map" {
			var keys []any
			for _, key := range s.ListMapKeys {
				keys = append(keys, members[key])
			}
			if !slices.ContainsFunc(keys, func(key any) bool { return key != nil }) {
				continue
			}
			item = keys
		}
		identity, _ := json.Marshal(item)
		if first, ok := seen[string(identity)]; ok {
			found = append(found, repeat{first, i})
		} else {
			seen[string(identity)] = i
		}
	}
	return found
}
