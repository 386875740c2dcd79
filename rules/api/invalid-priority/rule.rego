# METADATA
# title: A priority does not fit what Kubernetes reserves
# custom:
#   severity: error
#   kinds: [workload, PriorityClass]
#   fields: [priorityClassName, value]
package daemonlint.rules.api.invalid_priority

import data.daemonlint.lib.admission
import data.daemonlint.lib.meta
import data.daemonlint.lib.pod

built_in := {"system-cluster-critical": 2000000000, "system-node-critical": 2000001000}

class := input.object if input.object.kind == "PriorityClass"

named := pod.spec.priorityClassName

findings contains finding if {
	is_reserved(class.metadata.name)

	finding := {
		"path": ["metadata", "name"],
		"message": "names that start with system- are reserved for the built-in priority classes",
		"help": "choose another name",
	}
}

findings contains finding if {
	class.value > 1000000000
	not startswith(meta.name, "system-")

	finding := {
		"path": ["value"],
		"reads": [["metadata", "name"]],
		"message": "priorities above 1000000000 are reserved for the built-in classes",
		"help": "use at most 1000000000",
	}
}

findings contains finding if {
	some field, needed in {"value": built_in[class.metadata.name], "globalDefault": false}
	object.get(class, field, false) != needed

	finding := {
		"path": [field],
		"message": sprintf("%s is built in, and its %s is %v", [class.metadata.name, field, needed]),
		"help": "remove this object, since every cluster has it, or choose another name",
	}
}

findings contains finding if {
	is_reserved(named)

	finding := {
		"path": pod.at(["priorityClassName"]),
		"message": admission.of_pods(sprintf("%q has a reserved prefix, so no such class can exist", [named])),
		"help": "use system-node-critical, system-cluster-critical or a class of your own",
	}
}

findings contains finding if {
	some field, needed in {"priority": built_in[named], "preemptionPolicy": "PreemptLowerPriority"}
	pod.spec[field] != needed

	finding := {
		"path": pod.at([field]),
		"message": admission.of_pods(sprintf("%s comes from the class, and that of %s is %v", [field, named, needed])),
		"help": sprintf("remove `%s`", [field]),
	}
}

is_reserved(name) if {
	startswith(name, "system-")
	not built_in[name]
}
