# METADATA
# description: What a pod mounts of its node's file system.
package daemonlint.lib.host

import data.daemonlint.lib.pod

# METADATA
# description: |
#   Every mount of a hostPath volume. `host_path` is what the container
#   reaches on the node, so it includes the mount's subPath.
mounts := [{
	"value": mount,
	"path": array.concat(container.path, ["volumeMounts", i]),
	"container": object.get(container.value, "name", ""),
	"volume": volume,
	"volume_path": pod.at(["volumes", v]),
	"host_path": clean(concat("/", [volume.hostPath.path, object.get(mount, "subPath", "")])),
} |
	some container in pod.containers
	some i, mount in container.value.volumeMounts
	some v, volume in pod.spec.volumes
	volume.name == mount.name
]

# METADATA
# description: A path without repeated slashes or a slash at its end.
clean(path) := regex.replace(regex.replace(path, `/+`, "/"), `(.)/$`, "$1")
