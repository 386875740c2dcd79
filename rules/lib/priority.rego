# METADATA
# description: The priority classes that every cluster has.
package daemonlint.lib.priority

built_in := {"system-cluster-critical": 2000000000, "system-node-critical": 2000001000}

# METADATA
# description: Whether no class can have the name.
is_reserved(name) if {
	startswith(name, "system-")
	not built_in[name]
}
