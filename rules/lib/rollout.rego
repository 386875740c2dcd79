# METADATA
# description: The pace of a rolling update.
package daemonlint.lib.rollout

# METADATA
# description: The maxSurge and maxUnavailable of a DaemonSet or Deployment; undefined under another strategy.
limits := strategy.rollingUpdate if {
	strategy := object.get(input.object.spec, "updateStrategy", object.get(input.object.spec, "strategy", {}))
	strategy.type == "RollingUpdate"
}

is_zero(limit) if share(limit, 100) == 0

# METADATA
# description: A number or a percentage as a number of pods, not yet rounded.
share(limit, total) := limit if {
	is_number(limit)
} else := (to_number(trim_suffix(limit, "%")) * total) / 100 if {
	regex.match(`^[0-9]+%$`, limit)
}
