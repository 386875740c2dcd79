-- the highest value --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: web}
value: 1000000000
-- above it --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: web}
value: 1000000001 # want: invalid-priority "at most"
-- a reserved name --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-agents} # want: invalid-priority "reserved"
value: 2000000000
-- a built-in class as it is --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-node-critical}
value: 2000001000
-- a built-in class changed --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-node-critical}
value: 1000 # want: invalid-priority "2000001000"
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
