package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/daemonlint/daemonlint/internal/finding"
	"github.com/daemonlint/daemonlint/internal/suggest"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// maxListed is the most fields that a help line spells out.
const maxListed = 8

func (r *review) unknownFields(v violation) {
	var labels []string
	for _, member := range r.draft.At(v.path).Members() {
		switch {
		case v.shape.Properties[member.Key] != nil:
		case isPlaceholder(stringNode(member.Key)):
			r.drop(v.path.Key(member.Key), nil)
		case v.shape.typeName() == "meta.v1.LabelSelector" && member.IsScalar():
			labels = append(labels, member.Key)
		default:
			r.unknownField(v.shape, v.path, member)
		}
	}
	if len(labels) > 0 {
		r.flatSelector(v.path, labels)
	}
}

func (r *review) unknownField(s *shape, parent yamldoc.Path, n *yamldoc.Node) {
	path := parent.Key(n.Key)
	fault := finding.Fault{
		Rule: ruleUnknownField, Path: path, OnKey: true, Label: "unknown field",
		Message: fmt.Sprintf("unknown field %s in %s", quote(n.Key), r.placeName(parent)),
	}
	if known, ok := r.knownMistake(s, n.Key); ok {
		fault.Message, fault.Help = known.message, known.help
		r.report(fault)
		r.drop(path, nil)
		return
	}

	name, near := nearestField(s, r.draft.At(parent), n.Key)
	renames := near && r.draft.At(parent.Key(name)) == nil && fits(s.Properties[name], n)
	if !renames && r.misplaced(fault, n) {
		return
	}
	// An unknown field is likely to be the author's name for a required one that is not there.
	suspects := slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return r.draft.At(parent.Key(name)) != nil })
	switch {
	case renames:
		fault.Message += fmt.Sprintf("; did you mean %q?", name)
		fault.Help = "rename it to " + name
		fault.Fix = &finding.Fix{Op: finding.Rename, Value: stringNode(name)}
		r.report(fault)
		r.move(path, parent.Key(name))
		return
	case near && r.draft.At(parent.Key(name)) != nil:
		fault.Help = fmt.Sprintf("remove it, or merge it into %s, which is set too", name)
		suspects = nil
	case near:
		fault.Message += fmt.Sprintf("; did you mean %q?", name)
		fault.Help = fmt.Sprintf("%s takes %s", name, example(s.Properties[name].body()))
		suspects = []string{name}
	case len(suspects) > 0:
		fault.Help = fmt.Sprintf("replace it; %s needs %s", r.placeName(parent), series(suspects, "and"))
	default:
		fault.Help = r.fieldsHelp(s, parent)
	}
	r.report(fault)
	r.drop(path, nil)
	for _, name := range suspects {
		r.doubt(parent.Key(name))
	}
}

// nearestField is bolder than suggest.Nearest about a field that has to be there and is not.
func nearestField(s *shape, siblings *yamldoc.Node, typed string) (string, bool) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "").Replace(typed)
	plain, _ = straighten(plain)
	names := s.fieldNames()
	absent := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return siblings.Get(name) != nil })
	if name, ok := suggest.Nearest(plain, absent); ok {
		return name, true
	}
	for _, name := range absent {
		slips := 1
		if slices.Contains(s.Required, name) {
			slips = 2
		}
		if len(plain) <= len(name)+slips && levenshtein.ComputeDistance(plain, name) <= slips {
			return name, true
		}
	}
	return suggest.Nearest(plain, names)
}

// fits reports whether a value could be meant for a field. Any scalar may be a slip for another.
func fits(field *shape, n *yamldoc.Node) bool {
	s := field.body()
	return !n.IsSet() || s.takes(n) || (n.IsScalar() && !s.is("object") && !s.is("array"))
}

func (r *review) fieldsHelp(s *shape, parent yamldoc.Path) string {
	switch names := s.fieldNames(); {
	case len(names) == 0:
		return "remove it; no fields are allowed here"
	case len(names) <= maxListed:
		return "remove it; the fields here are " + series(names, "and")
	default:
		words := []string{strings.ToLower(r.kind)}
		for _, step := range parent {
			if !step.IsIndex {
				words = append(words, step.Key)
			}
		}
		return fmt.Sprintf("remove it; `kubectl explain %s` lists the fields", strings.Join(words, "."))
	}
}

// flatSelector handles labels that stand directly in a selector, as they would in a Service's.
func (r *review) flatSelector(selector yamldoc.Path, keys []string) {
	r.report(finding.Fault{
		Rule: ruleUnknownField, Path: selector.Key(keys[0]), OnKey: true, Label: "belongs under matchLabels",
		Message: fmt.Sprintf("the label %s stands directly in %s, which takes only matchLabels and matchExpressions", quote(keys[0]), fieldName(selector)),
		Help:    "put the labels under `matchLabels:`",
	})
	for _, key := range keys {
		target := selector.Key("matchLabels", key)
		if labels := r.draft.At(parentOf(target)); labels == nil || (labels.Is(yamldoc.Map) && labels.Get(key) == nil) {
			r.move(selector.Key(key), target)
		} else {
			r.drop(selector.Key(key), nil)
		}
	}
	r.doubt(selector)
}

type explanation struct{ message, help string }

// knownMistake explains a field that people carry over from another kind or another release.
func (r *review) knownMistake(s *shape, key string) (explanation, bool) {
	switch s.typeName() + "." + key {
	case "apps.v1.DaemonSetSpec.replicas":
		return explanation{"a DaemonSet has no replicas: it runs one pod on every node that it selects", "remove replicas; to run on fewer nodes, set a nodeSelector"}, true
	case "apps.v1.DaemonSetSpec.strategy", "apps.v1.StatefulSetSpec.strategy":
		return explanation{fmt.Sprintf("a %s has no strategy", r.kind), "use updateStrategy, whose type is RollingUpdate or OnDelete"}, true
	case "apps.v1.DeploymentSpec.updateStrategy":
		return explanation{"a Deployment has no updateStrategy", "use strategy, whose type is RollingUpdate or Recreate"}, true
	case "batch.v1.JobSpec.replicas":
		return explanation{"a Job has no replicas", "use parallelism and completions"}, true
	case "core.v1.HostPathVolumeSource.readOnly", "core.v1.Volume.readOnly":
		return explanation{"readOnly belongs on the container's mount, not on the volume", "move it to the entry in volumeMounts"}, true
	case "networking.v1.IngressBackend.serviceName":
		return explanation{"serviceName is not a field of a networking.k8s.io/v1 Ingress", "write `service: {name: NAME, port: {number: PORT}}`"}, true
	case "networking.v1.IngressBackend.servicePort":
		return explanation{"servicePort is not a field of a networking.k8s.io/v1 Ingress", "write `service: {name: NAME, port: {number: PORT}}`"}, true
	}
	return r.otherRelease(s, key)
}

func (r *review) otherRelease(s *shape, key string) (explanation, bool) {
	has := func(minor int) bool {
		c := catalogFor(minor)
		return c.sources[s.name] != nil && c.definition(s.name).load().Properties[key] != nil
	}
	current := Version{1, r.catalog.minor}
	if !has(newestMinor) {
		return explanation{}, false
	}
	first := current.Minor + 1
	for !has(first) {
		first++
	}
	return explanation{
		fmt.Sprintf("Kubernetes %s has no field %s; it came in %s", current, key, Version{1, first}),
		"remove it, or set kubernetesVersion to the version that the cluster runs",
	}, true
}
