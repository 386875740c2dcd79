# METADATA
# title: A container mounts a volume that the pod does not have
# custom:
#   severity: error
#   kinds: [workload]
#   fields: [volumeMounts, volumeDevices]
package daemonlint.rules.api.unknown_volume

import data.daemonlint.lib.lists
import data.daemonlint.lib.pod
import data.daemonlint.lib.volumes

dangling := [{"name": use.name, "path": array.concat(container.path, [list, i, "name"])} |
	some container in pod.containers
	some list in ["volumeMounts", "volumeDevices"]
	some i, use in container.value[list]
	not volumes.names[use.name]
]

default help := "add it to `volumes` in the pod's spec"

help := sprintf("add it to `volumes`, or use %s", [lists.series(sort(volumes.names), "or")]) if {
	count(volumes.names) > 0
}

findings contains finding if {
	some use in dangling

	finding := {
		"path": [each.path | some each in dangling; each.name == use.name][0],
		"reads": volumes.name_paths,
		"message": sprintf("the pod has no volume named %q", [use.name]),
		"help": help,
	}
}
