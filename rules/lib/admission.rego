# METADATA
# description: Faults that the API server lets pass in a template, and refuses in a Pod.
package daemonlint.lib.admission

# METADATA
# description: The message for such a fault. Undefined for a PodTemplate, from which nothing makes pods.
of_pods(message) := message if {
	input.object.kind == "Pod"
} else := sprintf("%s; the %s is accepted, but admission of its pods fails", [message, input.object.kind]) if {
	input.object.kind != "PodTemplate"
}
