-- for an hour --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations:
        - {key: maintenance, value: "true", effect: NoExecute, tolerationSeconds: 3600} # want: expiring-toleration "after 3600 s"
        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
        - {key: lasting, operator: Exists, effect: NoExecute}
        - {operator: Exists, effect: NoExecute, tolerationSeconds: 0} # want: expiring-toleration "any NoExecute taint"
      containers: [{name: main, image: agent:1}]
-- a Deployment --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      tolerations: [{key: maintenance, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}]
      containers: [{name: main, image: agent:1}]
