# METADATA
# title: A workload's selector changed, and Kubernetes refuses the update
# custom:
#   severity: error
#   kinds: [DaemonSet, Deployment, StatefulSet, ReplicaSet, Job]
#   base: true
package daemonlint.rules.change.immutable_selector

import data.daemonlint.lib.change
import data.daemonlint.lib.meta
import data.daemonlint.lib.selectors

old := input.base.spec.selector

new := input.object.spec.selector

findings contains change.unless_recreated(finding) if {
	old != new

	not refused_as_empty

	finding := object.union(
		{
			"path": array.concat(["spec", "selector"], first_difference),
			"reads": [["spec", "selector"]],
			"message": sprintf("the selector of %s cannot change: it was %s and is now %s", [
				meta.title,
				text(old),
				text(new),
			]),
		},
		advice,
	)
}

refused_as_empty if {
	count(new) == 0
	not input.object.spec.manualSelector
}

changed_labels := sort([key |
	some key, value in new.matchLabels
	object.get(old, ["matchLabels", key], null) != value
])

default first_difference := []

first_difference := ["matchLabels", changed_labels[0]]

advice := {"severity": "note", "help": sprintf("delete the old %s before you apply this", [input.object.kind])} if {
	terms(meta.annotation("daemonlint/replaces-selector")) == terms(text(old))
} else := {
	"help": "restore the selector, and put new labels on the pod template only",
	"notes": [sprintf(
		"to migrate: rename the %s or delete it before the apply, and annotate it with `daemonlint/replaces-selector: %q`",
		[input.object.kind, text(old)],
	)],
}

text(selector) := "{}" if count(selector) == 0

text(selector) := selectors.text(selector) if count(selector) > 0

# The order of a selector's terms and the spaces between them mean nothing.
terms(written) := {term | some term in regex.find_n(`(?:[^,(]|\([^)]*\))+`, replace(written, " ", ""), -1)}
