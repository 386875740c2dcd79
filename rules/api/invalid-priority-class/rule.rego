# METADATA
# title: A PriorityClass takes a name or a value that is reserved
# custom:
#   severity: error
#   kinds: [PriorityClass]
package daemonlint.rules.api.invalid_priority_class

import data.daemonlint.lib.meta
import data.daemonlint.lib.priority

class := input.object

findings contains finding if {
	priority.is_reserved(class.metadata.name)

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
	some field, needed in {"value": priority.built_in[class.metadata.name], "globalDefault": false}
	object.get(class, field, false) != needed

	finding := {
		"path": [field],
		"message": sprintf("%s is built in, and its %s is %v", [class.metadata.name, field, needed]),
		"help": "remove this object, since every cluster has it, or choose another name",
	}
}
