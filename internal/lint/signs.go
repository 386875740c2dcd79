package lint

import (
	"slices"
	"strings"

	"github.com/daemonlint/daemonlint/internal/cluster"
	"github.com/daemonlint/daemonlint/internal/yamldoc"
)

// signs are the tests that `# when: key:name` makes of a value. Each clears the usual case of a
// field that most workloads have, and in any doubt says yes: the verdict is always the rule's.
var signs = map[string]func(*yamldoc.Node) bool{
	"above-limit":     mayExceedLimit,
	"dangling-mount":  mayMountUnknownVolume,
	"floating":        mayFloat,
	"several-sources": hasSeveralSources,
	"unmet-selector":  mayMissOwnPods,
}

func mayExceedLimit(resources *yamldoc.Node) bool {
	return slices.ContainsFunc(resources.Get("requests").Members(), func(request *yamldoc.Node) bool {
		limit := resources.Get("limits", request.Key)
		if limit == nil {
			return false
		}
		wanted, known := cluster.Quantity(request)
		allowed, alsoKnown := cluster.Quantity(limit)
		return !known || !alsoKnown || wanted.Cmp(allowed) > 0
	})
}

func mayMountUnknownVolume(podSpec *yamldoc.Node) bool {
	isUnknown := func(mount *yamldoc.Node) bool {
		return !slices.ContainsFunc(podSpec.Get("volumes").Elements(), func(volume *yamldoc.Node) bool {
			return volume.Get("name").Equal(mount.Get("name"))
		})
	}
	return slices.ContainsFunc(podSpec.Items, func(list *yamldoc.Node) bool {
		return slices.ContainsFunc(list.Elements(), func(container *yamldoc.Node) bool {
			return slices.ContainsFunc(container.Get("volumeMounts").Elements(), isUnknown)
		})
	})
}

func mayFloat(image *yamldoc.Node) bool {
	return strings.HasSuffix(image.Text, ":latest") || !strings.Contains(image.Text[strings.LastIndexByte(image.Text, '/')+1:], ":")
}

func hasSeveralSources(volumes *yamldoc.Node) bool {
	return slices.ContainsFunc(volumes.Items, func(volume *yamldoc.Node) bool { return len(volume.Items) > 2 })
}

func mayMissOwnPods(spec *yamldoc.Node) bool {
	selector, labels := spec.Get("selector"), spec.Get("template", "metadata", "labels")
	if selector == nil {
		return false
	}
	wanted := selector.Get("matchLabels")
	return len(selector.Items) != 1 || !wanted.Is(yamldoc.Map) ||
		slices.ContainsFunc(wanted.Items, func(label *yamldoc.Node) bool { return !label.Equal(labels.Get(label.Key)) })
}
