# METADATA
# title: The fields of a network disk do not fit together
# custom:
#   severity: error
#   kinds: [workload]
#   fields: [fc, flocker, iscsi, azureDisk]
package daemonlint.rules.api.invalid_disk

import data.daemonlint.lib.choice
import data.daemonlint.lib.pod
import data.daemonlint.lib.volumes

findings contains finding if {
	some source, fields in {"fc": ["targetWWNs", "wwids"], "flocker": ["datasetName", "datasetUUID"]}
	some i, volume in volumes.declared
	some finding in choice.exactly_one(volume[source], pod.at(["volumes", i, source]), fields, source)
}

findings contains finding if {
	some i, volume in volumes.declared
	volume.fc.targetWWNs
	not volume.fc.wwids
	not object.get(volume.fc, "lun", -1) in numbers.range(0, 255)

	finding := {
		"path": pod.at(["volumes", i, "fc", "lun"]),
		"message": "targetWWNs needs a lun from 0 to 255",
		"help": "set `lun` to the disk's number",
	}
}

findings contains finding if {
	some i, volume in volumes.declared
	field := min({name | some name in ["chapAuthDiscovery", "chapAuthSession"]; volume.iscsi[name]})
	not volume.iscsi.secretRef

	finding := {
		"path": pod.at(["volumes", i, "iscsi", field]),
		"reads": [pod.at(["volumes", i, "iscsi", "secretRef"])],
		"message": sprintf("%s needs a Secret with the credentials", [field]),
		"help": "add `secretRef: {name: SECRET}`",
	}
}

findings contains finding if {
	some i, volume in volumes.declared
	volume.iscsi.initiatorName
	count(volume.name) + count(volume.iscsi.targetPortal) > 63

	finding := {
		"path": pod.at(["volumes", i, "name"]),
		"reads": [pod.at(["volumes", i, "iscsi"])],
		"message": "with initiatorName, the volume's name and its targetPortal may have 63 characters together",
		"help": "shorten the name",
	}
}

findings contains finding if {
	some i, volume in volumes.declared
	disk := volume.azureDisk
	prefix := {"Managed": "/subscriptions/", "Shared": "https://", "Dedicated": "https://"}[disk.kind]
	not startswith(disk.diskURI, prefix)

	finding := {
		"path": pod.at(["volumes", i, "azureDisk", "diskURI"]),
		"reads": [pod.at(["volumes", i, "azureDisk", "kind"])],
		"message": sprintf("the diskURI of a %s disk starts with %s", [disk.kind, prefix]),
		"help": "use a resource ID with `kind: Managed`, and the URL of a blob otherwise",
	}
}
