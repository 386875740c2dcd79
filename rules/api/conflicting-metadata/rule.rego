# METADATA
# title: An object's owners, finalizers or annotations contradict each other
# custom:
#   severity: error
#   kinds: [any]
#   fields: [ownerReferences, finalizers, service.kubernetes.io/topology-mode]
package daemonlint.rules.api.conflicting_metadata

owners := input.object.metadata.ownerReferences

findings contains finding if {
	some i, owner in owners
	owner.controller
	first := [each | some each in owners; each.controller][0]

	# The API server drops an exact repeat.
	owner != first

	finding := {
		"path": ["metadata", "ownerReferences", i, "controller"],
		"reads": [["metadata", "ownerReferences"]],
		"message": sprintf("an object has one controller, and that is already %s %s", [first.kind, first.name]),
		"help": "remove `controller: true` from all owners but one",
	}
}

findings contains finding if {
	some i, owner in owners
	owner.apiVersion == "v1"
	owner.kind == "Event"

	finding := {
		"path": ["metadata", "ownerReferences", i, "kind"],
		"message": "an Event cannot own anything",
		"help": "name another owner, or remove this one",
	}
}

findings contains finding if {
	"orphan" in input.object.metadata.finalizers
	some i, finalizer in input.object.metadata.finalizers
	finalizer == "foregroundDeletion"

	finding := {
		"path": ["metadata", "finalizers", i],
		"message": "the finalizers orphan and foregroundDeletion exclude each other",
		"help": "keep one of them",
	}
}

findings contains finding if {
	input.object.apiVersion == "v1"
	input.object.kind == "Service"
	annotations := input.object.metadata.annotations
	annotations["service.kubernetes.io/topology-mode"] != annotations["service.kubernetes.io/topology-aware-hints"]

	finding := {
		"path": ["metadata", "annotations", "service.kubernetes.io/topology-aware-hints"],
		"message": "this annotation differs from service.kubernetes.io/topology-mode",
		"help": "remove it; topology-mode replaces it",
	}
}
