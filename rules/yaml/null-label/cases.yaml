-- a label --
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  labels:
    tier: # want: null-label
    team: null # want: null-label
    empty: ""
-- a node selector --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      image: registry.example/web:2.0.1
  nodeSelector:
    node-role.kubernetes.io/control-plane: # want: null-label
-- null elsewhere means unset --
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  creationTimestamp: null
  labels: null
  annotations: {note: null}
