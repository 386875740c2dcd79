# METADATA
# title: DaemonSets take a large part of each node of a pool
# custom:
#   severity: note
#   kinds: [DaemonSet]
#   facts: [placement]
#   options: {maxPercent: 25}
package daemonlint.rules.placement.daemonset_overhead

import data.daemonlint.lib.meta

findings contains finding if {
	some overhead in input.facts.placement.overheads
	overhead.percent > input.options["daemonset-overhead"].maxPercent

	# Beyond the whole node, insufficient-resources speaks.
	overhead.percent <= 100

	finding := {
		"path": overhead.path,
		"message": sprintf("DaemonSets request %d%% of the %s of a node in pool %q", [
			overhead.percent,
			overhead.resource,
			overhead.pool,
		]),
		"label": sprintf("%s asks for the most, %s", [meta.title, overhead.own]),
		"help": "lower the requests, or use fewer and larger nodes: each node pays for every DaemonSet",
		"cluster": input.facts.placement.cluster,
		"pool": overhead.pool,
	}
}
