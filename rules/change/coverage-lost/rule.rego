# METADATA
# title: A change takes a DaemonSet off a node pool that it ran on
# custom:
#   severity: warning
#   kinds: [DaemonSet]
#   facts: [lost_pools]
#   base: true
package daemonlint.rules.change.coverage_lost

import data.daemonlint.lib.meta
import data.daemonlint.lib.pools

findings contains finding if {
	some pool in input.facts.lost_pools.pools
	pools.expected(pool)
	not pools.lacks_toleration(pool)
	not never_worked(pool)
	reasons := [reason | some reason in pool.reasons; reason.certain]

	finding := {
		"path": reasons[0].path,
		"message": sprintf("%s takes %s off %s, and its pods there are deleted", [cause, meta.title, pool.title]),
		"label": reasons[0].message,
		"notes": array.concat(pools.near_misses(reasons), [sprintf("the pool is declared at %s", [pool.declared_at]) |
			input.facts.lost_pools.changed != "manifest"
		]),
		"help": sprintf("undo the change; or, if it is meant, add the annotation %s", [pools.skip_annotation(pool)]),
		"cluster": input.facts.lost_pools.cluster,
		"pool": pool.name,
	}
}

default cause := "this change"

cause := "a change to the pools" if input.facts.lost_pools.changed == "pools"

# Taking a Linux agent off Windows, or the reverse, is the cure for os-mismatch.
never_worked(pool) if {
	pool.os == "windows"
	not pools.for_windows(old_spec)
}

never_worked(pool) if {
	pool.os == "linux"
	old_spec.os.name == "windows"
}

old_spec := object.get(input, "base", input.object).spec.template.spec
