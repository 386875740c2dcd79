-- no selector --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: # want: os-mismatch "kubernetes.io/os: linux"
      containers: [{name: main, image: agent:1}]
-- no selector/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}}
-- os.name does not schedule --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: # want: os-mismatch "no effect on scheduling"
      os: {name: linux}
      containers: [{name: main, image: agent:1}]
-- os.name does not schedule/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}}
-- a Windows agent on Linux --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: # want: os-mismatch "kubernetes.io/os: windows"
      os: {name: windows}
      containers: [{name: main, image: agent:1}]
-- a Windows agent on Linux/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}}
-- selects Linux --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {kubernetes.io/os: linux}
      containers: [{name: main, image: agent:1}]
-- selects Linux/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}}
-- selects Windows --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {kubernetes.io/os: windows}
      containers: [{name: main, image: agent:1}]
-- selects Windows/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}}
-- selects both --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: kubernetes.io/os, operator: In, values: [linux, windows]}
      containers: [{name: main, image: agent:1}]
-- selects both/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}}
-- kept away by a taint --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: agent:1}]
-- kept away by a taint/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}, taints: ["os=windows:NoSchedule"]}
