# Containers: ports, environment, resources, mounts, probes and hooks.

core.v1.Container:
  name: {required: true, check: dns-label}
  image: {required: true, check: trimmed}
  imagePullPolicy: {enum: [Always, IfNotPresent, Never]}
  terminationMessagePath: {default: /dev/termination-log}
  terminationMessagePolicy: {default: File, enum: [File, FallbackToLogsOnError]}
  livenessProbe: {as: deciding}
  startupProbe: {as: deciding}
  readinessProbe: {as: readiness}
  resizePolicy@-1.32: {gated: true}
  restartPolicy@-1.33: {forbidden: true, hint: "move it to the pod's spec; only an init container may have one, to become a sidecar"}
  restartPolicy@1.34-1.34: {gated: true}
  restartPolicy@1.35-: {enum: [Always, OnFailure, Never]}
  restartPolicyRules: {maxItems: 20}
  restartPolicyRules@-1.34: {gated: true}
core.v1.Container:init:
  restartPolicy@-1.33: {forbidden: false, enum: [Always], hint: "use Always for a sidecar, or remove it"}
  # 1.34 drops every value but Always.
  restartPolicy@1.34-1.34: {gated: false}
core.v1.Container:unused: &unused
  image: {check: ""}
core.v1.Container:init:unused: *unused
core.v1.ContainerRestartRule:
  action: {required: true, enum: [Restart]}
  action@1.36-: {enum: [Restart, RestartAllContainers]}
  exitCodes: {required: true}
core.v1.ContainerRestartRuleOnExitCodes:
  operator: {required: true, enum: [In, NotIn]}
  values: {maxItems: 255}
core.v1.ContainerResizePolicy:
  resourceName: {required: true, enum: [cpu, memory]}
  restartPolicy: {required: true, enum: [NotRequired, RestartContainer]}

core.v1.ContainerPort:
  name: {check: port-name}
  containerPort: &port {required: true, minimum: 1, maximum: 65535}
  hostPort: {minimum: 1, maximum: 65535}
  protocol: {default: TCP, enum: [TCP, UDP, SCTP]}

core.v1.EnvVar:
  name: {required: true, check: env-name}
  name@-1.31: {check: strict-env-name}
core.v1.EnvFromSource:
  prefix: {check: env-name}
  prefix@-1.31: {check: strict-env-name}
core.v1.ConfigMapEnvSource: &whole
  name: {required: true, check: dns-subdomain-prefix}
core.v1.SecretEnvSource: *whole
core.v1.EnvVarSource:
  fieldRef: {as: env}
  fileKeyRef@-1.34: {gated: true}
core.v1.ConfigMapKeySelector: &key
  name: {required: true, check: dns-subdomain}
  key: {required: true, check: data-key}
core.v1.SecretKeySelector: *key
core.v1.FileKeySelector:
  volumeName: {required: true, check: dns-label}
  path: {required: true, check: no-backsteps}
  key: {required: true, check: env-name}
core.v1.ObjectFieldSelector:
  apiVersion: {default: v1, enum: [v1]}
  fieldPath: {required: true}
core.v1.ObjectFieldSelector:env:
  fieldPath: {check: env-field}
core.v1.ObjectFieldSelector:file:
  fieldPath: {check: file-field}
core.v1.ResourceFieldSelector:
  resource: {required: true, check: resource-field}
  divisor: {check: divisor}
core.v1.ResourceFieldSelector:file:
  containerName: {required: true}

core.v1.ResourceRequirements:
  limits: &resources {keys: {check: container-resource}, each: {check: amount}, check: resources}
  requests: *resources
  claims@-1.33: {gated: true}
core.v1.ResourceRequirements:pod:
  limits: {keys: {check: pod-resource}}
  requests: {keys: {check: pod-resource}}
  claims: {forbidden: true, emptyIsSet: true, hint: move it to a container's resources}
core.v1.ResourceClaim:
  name: {required: true}
  request: {check: dns-label}

core.v1.VolumeMount:
  name: {required: true}
  mountPath: {required: true}
  subPath: {check: relative-path}
  subPathExpr: {check: relative-path}
  mountPropagation: {enum: [None, HostToContainer, Bidirectional]}
  recursiveReadOnly: {enum: [Disabled, IfPossible, Enabled]}
  bindMountOptions: {gated: true}
core.v1.VolumeDevice:
  name: {required: true}
  devicePath: {required: true, check: no-backsteps}

core.v1.Probe:
  initialDelaySeconds: {minimum: 0}
  timeoutSeconds: {default: 1, minimum: 1}
  periodSeconds: {default: 10, minimum: 1}
  successThreshold: {default: 1, minimum: 1}
  failureThreshold: {default: 3, minimum: 1}
  terminationGracePeriodSeconds: {minimum: 1}
core.v1.Probe:deciding:
  successThreshold: {enum: [1], hint: use 1 or remove it; only a readiness probe may ask for more}
core.v1.Probe:readiness:
  terminationGracePeriodSeconds: {forbidden: true, hint: remove it; a readiness probe never stops a container}
core.v1.ExecAction:
  command: {required: true}
core.v1.HTTPGetAction:
  path: {default: /}
  port: &target {required: true, check: port}
  scheme: {default: HTTP, enum: [HTTP, HTTPS]}
  protocol: {gated: true}
core.v1.HTTPHeader:
  name: {required: true, check: header-name}
core.v1.TCPSocketAction:
  port: *target
core.v1.GRPCAction:
  port: *port
  service: {default: ""}
  mode: {gated: true}

core.v1.Lifecycle:
  stopSignal: {gated: true}
core.v1.SleepAction:
  seconds: {minimum: 0}
  seconds@-1.32: {required: true, minimum: 1}
