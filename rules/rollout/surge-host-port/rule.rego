# METADATA
# title: A rollout waits for a host port that the old pod holds
# custom:
#   severity: warning
#   kinds: [DaemonSet, Deployment]
#   fields: [hostPort, hostNetwork]
#   facts: [host_port]
package daemonlint.rules.rollout.surge_host_port

import data.daemonlint.lib.meta
import data.daemonlint.lib.rollout

held := input.facts.host_port

findings contains finding if {
	input.object.kind == "DaemonSet"
	not rollout.is_zero(rollout.limits.maxSurge)

	# With both set, Kubernetes refuses the DaemonSet.
	rollout.is_zero(rollout.limits.maxUnavailable)

	finding := {
		"path": ["spec", "updateStrategy", "rollingUpdate", "maxSurge"],
		"reads": [["spec", "updateStrategy"], held.path],
		"message": sprintf("a rollout of %s hangs: the new pod needs host port %s, which the old one holds", [
			meta.title,
			held.port,
		]),
		"notes": [sprintf("the port is at %s", [held.at])],
		"help": sprintf("write `maxSurge: 0` and `maxUnavailable: %v`", [rollout.limits.maxSurge]),
	}
}

findings contains finding if {
	input.object.kind == "Deployment"
	replicas := input.object.spec.replicas
	held.nodes > 0
	replicas >= held.nodes
	not rollout.is_zero(rollout.limits.maxSurge)
	floor(rollout.share(rollout.limits.maxUnavailable, replicas)) == 0

	finding := {
		"path": held.path,
		"reads": [["spec", "strategy"], ["spec", "replicas"]],
		"message": sprintf("a rollout of %s hangs: its old pods hold host port %s on every node that it can use", [
			meta.title,
			held.port,
		]),
		"notes": [sprintf("with replicas %d, maxUnavailable %v lets no old pod stop before a new one is ready", [
			replicas,
			rollout.limits.maxUnavailable,
		])],
		"help": "set `strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}`",
	}
}
