-- nothing in it --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {} # want: empty-selector
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app:1}]}
-- no labels in it --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  selector: {matchLabels: {}} # want: empty-selector
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app:1}]}
-- only an expression --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchExpressions: [{key: app, operator: Exists}]}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app:1}]}
-- a budget may cover the namespace --
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  selector: {}
