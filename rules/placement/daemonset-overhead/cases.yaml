-- at the largest --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: first}
spec:
  selector: {matchLabels: {app: first}}
  template:
    metadata: {labels: {app: first}}
    spec:
      containers:
        - name: main
          image: agent:1
          resources: {requests: {cpu: 100m}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: main
          image: agent:1
          resources: {requests: {cpu: 200m}} # want: daemonset-overhead "30% of the cpu"
-- at the largest/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
      - {name: general, count: 3, labels: {pool: general}, allocatable: {cpu: 8}}
-- within the limit --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: main
          image: agent:1
          resources: {requests: {memory: 256Mi}}
-- within the limit/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
-- a higher limit --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: main
          image: agent:1
          resources: {requests: {memory: 512Mi}}
-- a higher limit/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
rules:
  daemonset-overhead: {maxPercent: 50}
-- more than the node --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: main
          image: agent:1
          resources: {requests: {cpu: 2}} # want: insufficient-resources
-- more than the node/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
-- an unknown size --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: main
          image: agent:1
          resources: {requests: {cpu: 1}}
-- an unknown size/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
