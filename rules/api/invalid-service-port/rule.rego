# METADATA
# title: A Service's ports are missing, unnamed or repeated
# custom:
#   severity: error
#   kinds: [Service]
package daemonlint.rules.api.invalid_service_port

import data.daemonlint.lib.lists

spec := input.object.spec

several := spec.ports if count(spec.ports) > 1

findings contains finding if {
	not spec.ports
	spec.type != "ExternalName"
	not spec.clusterIP == "None"

	finding := {
		"path": ["spec", "ports"],
		"reads": [["spec", "type"], ["spec", "clusterIP"], ["spec", "clusterIPs"], ["spec", "externalName"]],
		"message": "a Service needs a port, unless it is headless or of type ExternalName",
		"help": "add `ports: [{port: NUMBER}]`, or `clusterIP: None`",
	}
}

findings contains finding if {
	unnamed := [i | some i, port in several; not port.name]

	finding := {
		"path": ["spec", "ports", unnamed[0], "name"],
		"message": "each port needs a name when a Service has more than one",
		"help": "add a `name`, such as http or metrics, to every port",
	}
}

findings contains finding if {
	some i in lists.repeated(several, "name")

	finding := {
		"path": ["spec", "ports", i, "name"],
		"message": sprintf("another port is already named %q", [several[i].name]),
		"help": "rename or remove one of them",
	}
}

# A port that is repeated whole is one mistake, reported at its first field that clashes.
findings contains finding if {
	some i, port in several
	not i in lists.repeated(several, "name")
	field := max({field |
		some earlier in array.slice(several, 0, i)
		earlier.protocol == port.protocol
		some field in ["port", "nodePort"]
		earlier[field] == port[field]
	})

	finding := {
		"path": ["spec", "ports", i, field],
		"reads": [["spec", "ports", "*", "protocol"]],
		"message": sprintf("this Service already has the %s %d/%s", [field, port[field], port.protocol]),
		"help": "use another number or protocol, or remove one of them",
	}
}
