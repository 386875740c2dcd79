# Where a pod may run.

core.v1.Toleration:
  key: {check: taint-key}
  operator: {enum: [Equal, Exists]}
  value: {check: taint-value}
  effect: {enum: [NoSchedule, PreferNoSchedule, NoExecute]}

core.v1.NodeSelector:
  nodeSelectorTerms: {required: true, each: {as: required}}
core.v1.PreferredSchedulingTerm:
  weight: &weight {required: true, minimum: 1, maximum: 100}
core.v1.NodeSelectorTerm:
  matchExpressions: {each: {as: label}}
  matchFields: {each: {as: field}}
core.v1.NodeSelectorTerm:required:
  matchExpressions: {each: {as: "label:required"}}
core.v1.NodeSelectorRequirement:label:
  key: {required: true, check: label-key}
  operator: {required: true, enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt]}
core.v1.NodeSelectorRequirement:label:required:
  values@1.33-: {each: {check: label-value}}
core.v1.NodeSelectorRequirement:field:
  key: {required: true, enum: [metadata.name]}
  operator: {required: true, enum: [In, NotIn]}
  values: {required: true, maxItems: 1, each: {check: dns-subdomain}}

core.v1.WeightedPodAffinityTerm:
  weight: *weight
core.v1.PodAffinityTerm:
  topologyKey: {required: true, check: label-key}
  namespaces: {each: {check: dns-label}}
  matchLabelKeys: &keys {each: {check: label-key}}
  mismatchLabelKeys: *keys

core.v1.TopologySpreadConstraint:
  maxSkew: {required: true, minimum: 1}
  topologyKey: {required: true}
  whenUnsatisfiable: {required: true, enum: [DoNotSchedule, ScheduleAnyway]}
  minDomains: {minimum: 1}
  nodeAffinityPolicy: &inclusion {enum: [Honor, Ignore]}
  nodeTaintsPolicy: *inclusion
  matchLabelKeys: *keys

scheduling.v1.PriorityClass:
  preemptionPolicy: {default: PreemptLowerPriority, enum: [PreemptLowerPriority, Never]}

policy.v1.PodDisruptionBudgetSpec:
  minAvailable: {check: share}
  maxUnavailable: {check: share}
  unhealthyPodEvictionPolicy: {enum: [IfHealthyBudget, AlwaysAllow]}
