# METADATA
# title: A Pod has no controller
# custom:
#   severity: warning
#   kinds: [Pod]
#   facts: [bare_pod]
package daemonlint.rules.drain.bare_pod

import data.daemonlint.lib.meta

findings contains {
	"path": ["kind"],
	"reads": [["metadata", "ownerReferences"]],
	"message": sprintf("%s has no controller: a drain of its node needs --force, and deletes it for good", [meta.title]),
	"help": sprintf("make it the pod template of a %s", [controller]),
}

default controller := "Deployment"

controller := "Job" if input.object.spec.restartPolicy in {"Never", "OnFailure"}
