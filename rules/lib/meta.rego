# METADATA
# description: An object's name and annotations.
package daemonlint.lib.meta

name := object.get(input.object, ["metadata", "name"], object.get(input.object, ["metadata", "generateName"], ""))

# METADATA
# description: The object as messages name it, as in "DaemonSet logging/agent".
title := sprintf("%s %s/%s", [input.object.kind, input.object.metadata.namespace, name]) if {
	input.object.metadata.namespace
} else := trim_space(sprintf("%s %s", [input.object.kind, name]))

annotation(key) := object.get(input.object, ["metadata", "annotations", key], "")

# METADATA
# description: The items of an annotation that holds a list separated by commas.
annotation_list(key) := {item |
	some part in split(annotation(key), ",")
	item := trim_space(part)
	item != ""
}
