-- a class that cannot exist --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      priorityClassName: system-critical # want: invalid-priority "admission of its pods"
      containers: [{name: app, image: app:1}]
-- a built-in class --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      priorityClassName: system-node-critical
      priority: 2000001000
      containers: [{name: app, image: app:1}]
-- fields of the class --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  priorityClassName: system-node-critical
  priority: 1000 # want: invalid-priority "2000001000"
  preemptionPolicy: Never # want: invalid-priority
  containers: [{name: app, image: app:1}]
