# METADATA
# title: A workload fits no node pool
# custom:
#   severity: warning
#   kinds: [workload]
#   facts: [unplaced]
package daemonlint.rules.placement.unschedulable

import data.daemonlint.lib.meta
import data.daemonlint.lib.pools

parts := input.facts.unplaced.pools

findings contains finding if {
	not wants_no_pods
	not told_otherwise

	finding := {
		"path": nearest.path,
		"message": sprintf("%s fits no node pool: %s", [meta.title, gist]),
		"notes": array.flatten([shortened(per_pool), sort({miss | some miss in pools.near_misses(obstacles)}), aftermath]),
		"help": help[nearest.code],
		"cluster": input.facts.unplaced.cluster,
	}
}

wants_no_pods if input.object.spec.replicas == 0

wants_no_pods if {
	input.object.kind == "DaemonSet"
	every part in parts { part.name in pools.skipped }
}

# Projects ship one DaemonSet for each system or architecture, and those that a cluster lacks stay idle.
wants_no_pods if {
	input.facts.unplaced.has_sibling
	every part in parts { other_platform(part) }
}

other_platform(part) if {
	some reason in part.reasons
	regex.match(`^(beta\.)?kubernetes\.io/(os|arch)\b`, reason.need)
	not reason.near_miss
}

# Other rules speak for a DaemonSet that has lost its pools, or is kept from one that it selects.
told_otherwise if input.facts.unplaced.lost_coverage

told_otherwise if {
	input.object.kind == "DaemonSet"
	some part in parts
	stopped(part)
}

stopped(part) if pools.lacks_toleration(part)

stopped(part) if {
	some reason in part.reasons
	reason.code in {"resources", "host-port", "unsupported"}
}

obstacles := [reason | some part in parts; some reason in part.reasons; reason.certain]

on_selected_pools := [part.reasons[0] | some part in parts; part.selected != "no"]

# A selector that every pool refuses is more likely the mistake than one that some meet.
unmet_everywhere := [reason |
	some reason in parts[0].reasons
	reason.certain
	every part in parts { reason.path in {other.path | some other in part.reasons} }
]

nearest := array.flatten([
	on_selected_pools,
	[reason | some reason in obstacles; reason.near_miss; reason.code != "taint"],
	unmet_everywhere,
	obstacles,
])[0]

needs := sort({reason.need | some reason in obstacles})

scattered if {
	count(on_selected_pools) == 0
	count([reason | some reason in unmet_everywhere; reason.code != "taint"]) == 0
}

gist := sprintf("no node has both %s and %s", needs) if {
	scattered
	count(needs) == 2
} else := sprintf("no node has all of %s", [concat(", ", needs)]) if {
	scattered
	count(needs) > 2
} else := sprintf("it needs %s", [nearest.need]) if {
	nearest.code != "runtime-class"
	nearest.need
} else := nearest.message

story(part) := concat("; and ", [reason.message | some reason in part.reasons; reason.certain])

per_pool := sort({sprintf("%s: %s", [pools.listed(names), text]) |
	some text in {story(part) | some part in parts}
	names := sort({part.name | some part in parts; story(part) == text})
})

shortened(lines) := lines if {
	count(lines) <= 10
} else := array.concat(array.slice(lines, 0, 9), ["`daemonlint place` lists the other pools"])

default aftermath := []

aftermath := ["running pods stay until they are replaced; new ones are Pending"] if {
	input.object.kind in {"Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"}
}

help := {
	"node-name": "name a node of the cluster, or remove nodeName",
	"selector": "select labels that one pool has, or give a pool these labels",
	"affinity": "require labels that one pool has, or make the affinity a preferred one",
	"taint": "tolerate the taints of a pool that it selects, or select another pool",
	"runtime-class": "give a pool the labels that the RuntimeClass selects, or use another class",
	"resources": "lower the request, or add a pool with larger nodes",
	"host-port": "use another host port, or none",
}
