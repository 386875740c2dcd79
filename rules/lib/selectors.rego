# METADATA
# description: Label selectors.
package daemonlint.lib.selectors

# METADATA
# description: The object's own selector as a LabelSelector; a ReplicationController has a flat one.
of(workload) := {"matchLabels": workload.spec.selector} if {
	workload.kind == "ReplicationController"
} else := workload.spec.selector

# METADATA
# description: Whether labels satisfy one of a selector's matchExpressions.
# scope: document
satisfies(labels, expression) if {
	expression.operator == "In"
	labels[expression.key] in expression.values
}

satisfies(labels, expression) if {
	expression.operator == "NotIn"
	not object.get(labels, expression.key, null) in expression.values
}

satisfies(labels, expression) if {
	expression.operator == "Exists"
	expression.key in object.keys(labels)
}

satisfies(labels, expression) if {
	expression.operator == "DoesNotExist"
	not expression.key in object.keys(labels)
}

# METADATA
# description: A selector as kubectl's --selector takes it.
text(selector) := concat(",", array.concat(
	sort([sprintf("%s=%s", [key, value]) | some key, value in selector.matchLabels]),
	[expression_text(expression) | some expression in selector.matchExpressions],
))

expression_text(expression) := expression.key if {
	expression.operator == "Exists"
} else := sprintf("!%s", [expression.key]) if {
	expression.operator == "DoesNotExist"
} else := sprintf("%s %s (%s)", [
	expression.key,
	lower(expression.operator),
	concat(",", object.get(expression, "values", [])),
])
