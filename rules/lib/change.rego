# METADATA
# description: What rules that compare an object with its git base have in common.
package daemonlint.lib.change

import data.daemonlint.lib.meta

# METADATA
# description: |
#   Why the object is deleted and created anew instead of updated, so that an
#   immutable field may change. Undefined where it is updated.
recreated := "Flux recreates it (kustomize.toolkit.fluxcd.io/force)" if {
	some place in ["annotations", "labels"]
	lower(input.object.metadata[place]["kustomize.toolkit.fluxcd.io/force"]) == "enabled"
} else := "Argo CD recreates it (Force=true)" if {
	"Force=true" in meta.annotation_list("argocd.argoproj.io/sync-options")
} else := "Argo CD recreates a hook on each sync" if {
	count(meta.annotation_list("argocd.argoproj.io/hook") - {"Skip"}) > 0
} else := "Helm recreates a hook on each release" if {
	meta.annotation("helm.sh/hook") != ""
} else := "the Job deletes itself once it has finished (ttlSecondsAfterFinished)" if {
	input.object.kind == "Job"
	some version in [input.base, input.object]
	is_number(version.spec.ttlSecondsAfterFinished)
}

# METADATA
# description: A finding about an immutable field, made a note where the object is recreated anyway.
unless_recreated(finding) := object.union(finding, {
	"severity": "note",
	"help": sprintf("nothing to do: %s", [recreated]),
}) if {
	recreated
} else := finding
