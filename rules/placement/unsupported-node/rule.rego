# METADATA
# title: A DaemonSet would land on nodes that run no DaemonSets
# custom:
#   severity: warning
#   kinds: [DaemonSet]
#   facts: [placement]
package daemonlint.rules.placement.unsupported_node

import data.daemonlint.lib.meta
import data.daemonlint.lib.pod

findings contains finding if {
	some pool in input.facts.placement.pools
	pool.daemon_sets == "unsupported"
	pool.verdict == "pending"

	finding := {
		"path": pod.at(["tolerations"]),
		"message": sprintf("%s would land on %s, which runs no DaemonSets", [meta.title, pool.title]),
		"notes": ["its pods stay Pending there, and a rollout never ends"],
		"help": help(pool),
		"cluster": input.facts.placement.cluster,
		"pool": pool.name,
	}
}

help(pool) := "require the node affinity {key: eks.amazonaws.com/compute-type, operator: NotIn, values: [fargate]}" if {
	pool.fargate
} else := "keep it away with a required node affinity, such as {key: type, operator: NotIn, values: [virtual-kubelet]}"
