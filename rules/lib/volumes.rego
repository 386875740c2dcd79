# METADATA
# description: The volumes that a workload's pods have.
package daemonlint.lib.volumes

import data.daemonlint.lib.pod

# METADATA
# description: The names of a StatefulSet's claims, each of which becomes a volume of its pods.
claimed contains claim.metadata.name if some claim in input.object.spec.volumeClaimTemplates

# METADATA
# description: The template's volumes by index, without those that a claim of the same name replaces.
declared[i] := volume if {
	some i, volume in pod.spec.volumes
	not object.get(volume, "name", "") in claimed
}

names := claimed | {volume.name | some volume in pod.spec.volumes}

# METADATA
# description: The `reads` of a finding that rests on which names exist.
name_paths := [pod.at(["volumes", "*", "name"]), ["spec", "volumeClaimTemplates", "*", "metadata", "name"]]

# METADATA
# description: |
#   The `reads` of a finding that holds only if no volume is dropped: by a claim of its
#   name, or where the feature gate for image volumes is off.
drop_paths := [pod.at(["volumes", "*", "image"]), name_paths[1]]
