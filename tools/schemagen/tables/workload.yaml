# The controllers of pods, and their autoscalers.

apps.v1.DaemonSetSpec:
  selector: &selector {required: true, hint: "add `selector: {matchLabels: {…}}` with labels of the pod template"}
  template: &template {required: true, as: lasting}
  minReadySeconds: &count {minimum: 0}
  revisionHistoryLimit: &history {default: 10, minimum: 0}
apps.v1.DaemonSetUpdateStrategy:
  type: {default: RollingUpdate, enum: [RollingUpdate, OnDelete]}
  rollingUpdate: {onlyIf: {type: [RollingUpdate]}}
apps.v1.RollingUpdateDaemonSet:
  maxUnavailable: {check: share}
  maxSurge: {check: share}

apps.v1.DeploymentSpec:
  selector: *selector
  template: *template
  replicas: &replicas {default: 1, minimum: 0}
  minReadySeconds: *count
  revisionHistoryLimit: *history
  progressDeadlineSeconds: {default: 600, minimum: 0}
apps.v1.DeploymentStrategy:
  type: {default: RollingUpdate, enum: [RollingUpdate, Recreate]}
apps.v1.RollingUpdateDeployment:
  maxUnavailable: {check: share}
  maxSurge: {check: count-or-percent}

apps.v1.ReplicaSetSpec:
  selector: *selector
  template: *template
  replicas: *replicas
  minReadySeconds: *count
core.v1.ReplicationControllerSpec:
  selector: {required: true}
  template: *template
  replicas: *replicas
  minReadySeconds: *count

apps.v1.StatefulSetSpec:
  selector: *selector
  template: {required: true, as: stateful}
  replicas: *replicas
  minReadySeconds: *count
  revisionHistoryLimit: {default: 10}
  serviceName@1.33-: {check: dns-label}
  podManagementPolicy: {default: OrderedReady, enum: [OrderedReady, Parallel]}
  persistentVolumeClaimRetentionPolicy: {default: {}}
  volumeClaimTemplates: {each: {as: template}}
apps.v1.StatefulSetUpdateStrategy:
  type: {enum: [RollingUpdate, OnDelete]}
apps.v1.RollingUpdateStatefulSetStrategy:
  partition: {default: 0, minimum: 0}
  maxUnavailable@-1.36: {gated: true}
  maxUnavailable@1.37-: {default: 1, check: positive-share}
apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy:
  whenDeleted: &retention {default: Retain, enum: [Retain, Delete]}
  whenScaled: *retention
apps.v1.StatefulSetOrdinals:
  start: *count

batch.v1.Job:
  spec: {as: job}
batch.v1.JobSpec:
  template: {required: true, as: job}
  parallelism: *count
  completions: *count
  activeDeadlineSeconds: *count
  backoffLimit: *count
  backoffLimitPerIndex: *count
  maxFailedIndexes: {minimum: 0, maximum: 100000}
  ttlSecondsAfterFinished: *count
  completionMode: {enum: [NonIndexed, Indexed]}
  podReplacementPolicy: {enum: [TerminatingOrFailed, Failed]}
  managedBy: {check: domain-path, maxLength: 63}
  scheduling: {gated: true}
# A CronJob's template gets none of a Job's defaults.
batch.v1.JobSpec:job:
  completionMode: {default: NonIndexed}
  suspend: {default: false}
  manualSelector: {default: false}
  managedBy@-1.31: {gated: true}
batch.v1.JobSpec:cron:
  selector: {forbidden: true, hint: remove it; each Job gets a selector of its own}
  manualSelector: {enum: [false], hint: remove it; each Job gets a selector of its own}
batch.v1.PodFailurePolicy:
  rules: {maxItems: 20}
batch.v1.PodFailurePolicyRule:
  action: {required: true, enum: [FailJob, FailIndex, Ignore, Count]}
  onPodConditions: {maxItems: 20}
batch.v1.PodFailurePolicyOnExitCodesRequirement:
  operator: {required: true, enum: [In, NotIn]}
  values: {required: true, maxItems: 255}
batch.v1.PodFailurePolicyOnPodConditionsPattern:
  type: {required: true, check: label-key}
  status: {default: "True", enum: ["True", "False", Unknown]}
batch.v1.SuccessPolicy:
  rules: {required: true, maxItems: 20}
batch.v1.SuccessPolicyRule:
  succeededCount: *count
  succeededIndexes: {check: indexes, maxLength: 65536}

batch.v1.CronJobSpec:
  schedule: {required: true, check: schedule}
  timeZone: {check: time-zone}
  startingDeadlineSeconds: *count
  concurrencyPolicy: {default: Allow, enum: [Allow, Forbid, Replace]}
  suspend: {default: false}
  successfulJobsHistoryLimit: {default: 3, minimum: 0}
  failedJobsHistoryLimit: {default: 1, minimum: 0}
batch.v1.JobTemplateSpec:
  metadata: {as: template}
  spec: {as: cron}

autoscaling.v1.HorizontalPodAutoscalerSpec:
  minReplicas: &least {default: 1, minimum: 1}
  maxReplicas: &positive {required: true, minimum: 1}
  targetCPUUtilizationPercentage: {minimum: 1}
autoscaling.v1.CrossVersionObjectReference: &reference
  kind: &segment {required: true, check: path-segment}
  name: *segment
  apiVersion@1.34-: {check: group-version}
autoscaling.v2.CrossVersionObjectReference: *reference
autoscaling.v2.HorizontalPodAutoscalerSpec:
  minReplicas: *least
  minReplicas@1.37-: {minimum: 0}
  maxReplicas: *positive
  metrics:
    default: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
autoscaling.v2.MetricSpec:
  type: {required: true, enum: [Resource, ContainerResource, Pods, Object, External]}
autoscaling.v2.ResourceMetricSource:
  name: {required: true}
autoscaling.v2.ContainerResourceMetricSource:
  name: {required: true, check: container-resource}
  container: {required: true, check: dns-label}
autoscaling.v2.MetricIdentifier:
  name: *segment
  selector: {decodeOnly: true}
autoscaling.v2.MetricTarget:
  type: {required: true, enum: [Utilization, Value, AverageValue]}
  value: {check: positive-amount}
  averageValue: {check: positive-amount}
  averageUtilization: {minimum: 1}
autoscaling.v2.HorizontalPodAutoscalerBehavior:
  scaleUp: {default: {}, as: up}
  scaleDown: {default: {}}
autoscaling.v2.HPAScalingRules:
  stabilizationWindowSeconds: {minimum: 0, maximum: 3600}
  selectPolicy: {default: Max, enum: [Max, Min, Disabled]}
  policies: {default: [{type: Percent, value: 100, periodSeconds: 15}], minItems: 1}
  tolerance: {check: amount}
  tolerance@-1.34: {gated: true}
autoscaling.v2.HPAScalingRules:up:
  stabilizationWindowSeconds: {default: 0}
  policies: {default: [{type: Pods, value: 4, periodSeconds: 15}, {type: Percent, value: 100, periodSeconds: 15}]}
autoscaling.v2.HPAScalingPolicy:
  type: {required: true, enum: [Pods, Percent]}
  value: *positive
  periodSeconds: {required: true, minimum: 1, maximum: 1800}
