-- every taint --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations:
        - {key: gpu, operator: Exists}
        - {operator: Exists} # want: tolerates-cordon "the `key`"
        - {operator: Exists, effect: NoSchedule}
      containers: [{name: main, image: "agent:1"}]
-- every NoSchedule taint --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations:
        - {operator: Exists, effect: NoSchedule} # want: tolerates-cordon
      containers: [{name: main, image: "agent:1"}]
-- by name --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations:
        - {key: node.kubernetes.io/unschedulable} # want: tolerates-cordon "remove"
      containers: [{name: main, image: "agent:1"}]
-- nodeName --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeName: worker-a # want: tolerates-cordon "kubernetes.io/hostname: worker-a"
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: "agent:1"}]
-- other effects, keys and values --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations:
        - {operator: Exists, effect: NoExecute}
        - {key: CriticalAddonsOnly, operator: Exists}
        - {key: node.kubernetes.io/unschedulable, value: "true"}
      containers: [{name: main, image: "agent:1"}]
-- a DaemonSet, a hook, and a Job for one node --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: "agent:1"}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "web:1"}]
      nodeName: worker-a
---
apiVersion: batch/v1
kind: Job
metadata: {name: hook, annotations: {helm.sh/hook: pre-install}}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "web:1"}]
      tolerations: [{operator: Exists}]
