-- a large cluster --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: default}
spec: # want: slow-rollout "its 102 nodes"
  selector: {matchLabels: {app: default}}
  template:
    metadata: {labels: {app: default}}
    spec:
      containers: [{name: main, image: "default:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: surging}
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1 # want: slow-rollout "maxSurge: 10%"
  selector: {matchLabels: {app: surging}}
  template:
    metadata: {labels: {app: surging}}
    spec:
      containers: [{name: main, image: "surging:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: quick}
spec:
  updateStrategy: {rollingUpdate: {maxUnavailable: 10%}}
  selector: {matchLabels: {app: quick}}
  template:
    metadata: {labels: {app: quick}}
    spec:
      containers: [{name: main, image: "quick:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: manual}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: manual}}
  template:
    metadata: {labels: {app: manual}}
    spec:
      containers: [{name: main, image: "manual:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: few}
spec:
  selector: {matchLabels: {app: few}}
  template:
    metadata: {labels: {app: few}}
    spec:
      nodeSelector: {pool: edge}
      containers: [{name: main, image: "few:1"}]
-- a large cluster/.daemonlint.yaml --
clusters:
  - name: prod
    pools: [{name: general, count: 100}, {name: edge, count: 2, labels: {pool: edge}}]
-- an unknown size --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: "agent:1"}]
-- an unknown size/.daemonlint.yaml --
clusters:
  - name: prod
    pools: [{name: general}]
-- the option --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: "agent:1"}]
-- the option/.daemonlint.yaml --
clusters:
  - name: prod
    pools: [{name: general, count: 100}]
rules:
  slow-rollout: {nodes: 500}
