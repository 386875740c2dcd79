# Configuration, namespaces and access.

core.v1.ConfigMap:
  data: &text {keys: {check: data-key}, check: text-size}
  binaryData: &binary {keys: {check: data-key}, check: binary-size}
core.v1.Secret:
  data: *binary
  stringData: *text
  type: {default: Opaque}

core.v1.NamespaceSpec:
  finalizers: {each: {check: finalizer}}

rbac.v1.PolicyRule:
  verbs: {required: true}
rbac.v1.AggregationRule:
  clusterRoleSelectors: {required: true}
rbac.v1.ClusterRoleBinding:
  roleRef: {as: cluster}
rbac.v1.RoleRef:
  apiGroup: {default: rbac.authorization.k8s.io, enum: [rbac.authorization.k8s.io]}
  kind: {required: true, enum: [Role, ClusterRole]}
  name: {required: true, check: path-segment}
rbac.v1.RoleRef:cluster:
  kind: {enum: [ClusterRole], hint: "use `kind: ClusterRole`; a Role needs a RoleBinding"}
rbac.v1.Subject:
  kind: {required: true, enum: [ServiceAccount, User, Group]}
  name: {required: true, check: dns-subdomain, onlyIf: {kind: [ServiceAccount]}}
