# METADATA
# title: A DaemonSet on many nodes updates one at a time
# custom:
#   severity: note
#   kinds: [DaemonSet]
#   facts: [placement]
#   options: {nodes: 30}
package daemonlint.rules.rollout.slow_rollout

import data.daemonlint.lib.meta
import data.daemonlint.lib.rollout

findings contains finding if {
	nodes := input.facts.placement.desired
	nodes >= input.options["slow-rollout"].nodes
	ceil(rollout.share(rollout.limits[pace], nodes)) == 1

	finding := {
		"path": ["spec", "updateStrategy", "rollingUpdate", pace],
		"reads": [["spec", "updateStrategy"]],
		"message": sprintf("%s updates its %d nodes one at a time", [meta.title, nodes]),
		"help": sprintf("set `updateStrategy: {rollingUpdate: {%s: 10%%}}`", [pace]),
		"cluster": input.facts.placement.cluster,
	}
}

default pace := "maxSurge"

pace := "maxUnavailable" if rollout.is_zero(rollout.limits.maxSurge)
