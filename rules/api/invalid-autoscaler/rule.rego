# METADATA
# title: An autoscaler's bounds, target or metrics do not fit together
# custom:
#   severity: error
#   kinds: [HorizontalPodAutoscaler]
package daemonlint.rules.api.invalid_autoscaler

import data.daemonlint.lib.choice

spec := input.object.spec

# For each type of metric, its field and the amounts that its target takes.
types := {
	"Resource": {"field": "resource", "amounts": ["averageUtilization", "averageValue"]},
	"ContainerResource": {"field": "containerResource", "amounts": ["averageUtilization", "averageValue"]},
	"Pods": {"field": "pods", "amounts": ["averageValue"]},
	"Object": {"field": "object", "amounts": ["value", "averageValue"]},
	"External": {"field": "external", "amounts": ["value", "averageValue"]},
}

findings contains finding if {
	spec.maxReplicas < spec.minReplicas

	finding := {
		"path": ["spec", "maxReplicas"],
		"reads": [["spec", "minReplicas"]],
		"message": sprintf("maxReplicas (%d) is below minReplicas (%d)", [spec.maxReplicas, spec.minReplicas]),
		"help": "raise `maxReplicas`, or lower `minReplicas`",
	}
}

findings contains finding if {
	spec.minReplicas == 0
	count({metric.type | some metric in spec.metrics} & {"Object", "External"}) == 0

	finding := {
		"path": ["spec", "minReplicas"],
		"reads": [["spec", "metrics"]],
		"message": "scaling up from no pods needs a metric that does not come from pods",
		"help": "add a metric of type Object or External, or use at least 1",
	}
}

findings contains finding if {
	input.kubernetes.minor >= 34
	spec.scaleTargetRef.kind != "ReplicationController"
	not regex.match(`^[^/]+/`, object.get(spec.scaleTargetRef, "apiVersion", ""))

	finding := {
		"path": ["spec", "scaleTargetRef", "apiVersion"],
		"reads": [["spec", "scaleTargetRef", "kind"]],
		"message": sprintf("the target's apiVersion must name the API group of a %s", [spec.scaleTargetRef.kind]),
		"help": "write group and version, as in `apiVersion: apps/v1`",
	}
}

findings contains finding if {
	some i, metric in spec.metrics
	field := types[metric.type].field
	not metric[field]

	finding := {
		"path": ["spec", "metrics", i, "type"],
		"reads": [["spec", "metrics", i]],
		"message": sprintf("a metric of type %s needs the field %s", [metric.type, field]),
		"help": sprintf("add `%s`, or correct the type", [field]),
	}
}

findings contains finding if {
	some i, metric in spec.metrics
	field := types[metric.type].field
	metric[field]
	some other in (object.keys(metric) - {"type", field})

	finding := {
		"path": ["spec", "metrics", i, other],
		"message": sprintf("a metric of type %s cannot have %s", [metric.type, other]),
		"help": "remove it, or make it a metric of its own",
	}
}

findings contains finding if {
	some i, metric in spec.metrics
	type := types[metric.type]
	target := metric[type.field].target
	not takes_both(metric.type, target)
	subject := sprintf("the target of a metric of type %s", [metric.type])
	some finding in choice.exactly_one(target, ["spec", "metrics", i, type.field, "target"], type.amounts, subject)
}

takes_both("Object", target) if target.value
