-- together --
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
          resources: {requests: {memory: 600Mi}}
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
          resources: {requests: {memory: 600Mi}} # want: insufficient-resources "600Mi goes to DaemonSet first"
-- together/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
      - {name: general, count: 3, labels: {pool: general}, allocatable: {memory: 8Gi}}
-- a limit stands in --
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
          resources: {limits: {cpu: 2}} # want: insufficient-resources "requests 2 cpu; a node has 1"
-- a limit stands in/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
-- priority goes first --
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
          resources: {requests: {cpu: 600m}} # want: insufficient-resources
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      priorityClassName: system-node-critical
      containers:
        - name: main
          image: agent:1
          resources: {requests: {cpu: 600m}}
-- priority goes first/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
-- an exact fit --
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
          resources: {requests: {cpu: 500m}}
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
          resources: {requests: {cpu: 500m}}
-- an exact fit/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
-- on different pools --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: first}
spec:
  selector: {matchLabels: {app: first}}
  template:
    metadata: {labels: {app: first}}
    spec:
      nodeSelector: {pool: general}
      containers:
        - name: main
          image: agent:1
          resources: {requests: {cpu: 600m}}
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
          resources: {requests: {cpu: 600m}}
-- on different pools/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
      - {name: general, count: 3, labels: {pool: general}}
-- two copies of one object --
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
          resources: {requests: {cpu: 600m}}
-- two copies of one object/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: small, labels: {pool: small}, allocatable: {cpu: 1, memory: 1Gi}}
-- two copies of one object/copy.yaml --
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
          resources: {requests: {cpu: 700m}}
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
          resources: {requests: {cpu: 64}}
-- an unknown size/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
