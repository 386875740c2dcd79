-- rules --
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: web}
rules:
  - {verbs: [get], apiGroups: [""], resources: [pods]}
  - {verbs: [get], nonResourceURLs: [/metrics], apiGroups: []}
  - {verbs: [get], resources: [pods]} # want: invalid-rbac "needs apiGroups"
  - {verbs: [get]} # want: invalid-rbac "apiGroups and resources"
  - {verbs: [get], nonResourceURLs: [/metrics], apiGroups: [""]} # want: invalid-rbac "two rules"
-- a URL in a namespace --
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: web}
rules: [{verbs: [get], nonResourceURLs: [/metrics]}] # want: invalid-rbac "ClusterRole"
-- subjects --
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web}
roleRef: {kind: ClusterRole, name: view}
subjects:
  - {kind: User, name: ada}
  - {kind: ServiceAccount, name: web, namespace: shop, apiGroup: ""}
  - {kind: ServiceAccount, name: web} # want: invalid-rbac "namespace"
  - {kind: ServiceAccount, name: web, namespace: shop, apiGroup: rbac.authorization.k8s.io} # want: invalid-rbac "apiGroup"
  - {kind: Group, name: staff, apiGroup: rbac.authorization.k8s.io/v1} # want: invalid-rbac
-- the binding's own namespace --
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web}
roleRef: {kind: Role, name: view}
subjects: [{kind: ServiceAccount, name: web}]
