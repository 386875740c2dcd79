# METADATA
# description: What the rules about node pools have in common.
package daemonlint.lib.pools

import data.daemonlint.lib.meta
import data.daemonlint.lib.pod

skipped := meta.annotation_list("daemonlint/skip-pools")

# METADATA
# description: Whether the DaemonSet's absence from a pool is worth a warning.
expected(pool) if {
	pool.daemon_sets == "expected"
	not pool.name in skipped
}

# METADATA
# description: The annotation that declares the DaemonSet absent from one more pool on purpose.
skip_annotation(pool) := sprintf("`daemonlint/skip-pools: %s`", [concat(", ", sort(skipped | {pool.name}))])

# METADATA
# description: The reasons with a code that surely hold on a pool.
reasons(pool, code) := [reason | some reason in pool.reasons; reason.code == code; reason.certain]

# METADATA
# description: Whether only a taint keeps a DaemonSet off a pool where it is expected.
lacks_toleration(pool) if {
	expected(pool)
	pool.selected != "no"
	count(reasons(pool, "taint")) > 0
}

near_misses(some_reasons) := [sprintf("near miss: %s (%s)", [reason.near_miss, reason.near_at]) |
	some reason in some_reasons
]

# METADATA
# description: The names of some pools, as in `pools "a", "b" and 3 more`.
listed(names) := sprintf("pool %q", [names[0]]) if {
	count(names) == 1
} else := sprintf("pools %s", [concat(", ", [sprintf("%q", [name]) | some name in names])]) if {
	count(names) <= 4
} else := sprintf("pools %q, %q, %q and %d more", [names[0], names[1], names[2], count(names) - 3])

os_keys := {"kubernetes.io/os", "beta.kubernetes.io/os"}

# METADATA
# description: Whether a pod spec shows that it is meant for Windows, or for Windows too.
# scope: document
for_windows(spec) if spec.os.name == "windows"

for_windows(spec) if {
	not spec.os.name
	hints_at_windows(spec)
}

hints_at_windows(spec) if {
	some key in os_keys
	spec.nodeSelector[key] == "windows"
}

hints_at_windows(spec) if {
	some term in spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms
	some expression in term.matchExpressions
	expression.key in os_keys
	expression.operator == "In"
	"windows" in expression.values
}

hints_at_windows(spec) if {
	some holder in array.concat([spec], spec.containers)
	holder.securityContext.windowsOptions
}

# METADATA
# description: Whether the pool runs Windows and nothing shows that the pods can.
foreign(pool) if {
	pool.os == "windows"
	not for_windows(pod.spec)
}
