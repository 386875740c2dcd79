-- a narrower selector --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {pool: gpu} # want: coverage-lost "this change takes DaemonSet agent off pool \"general\" (3 nodes)"
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent:1}]
-- a narrower selector/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: gpu, count: 4, labels: {pool: gpu}, taints: ["nvidia.com/gpu=present:NoSchedule"]}
-- a narrower selector/base/manifest.yaml --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent:1}]
-- a label leaves a pool --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logging: "true"} # want: coverage-lost "a change to the pools"
      containers: [{name: main, image: agent:1}]
-- a label leaves a pool/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3}
-- a label leaves a pool/base/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {logging: "true"}}
-- a label leaves one node --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logging: "true"} # want: coverage-lost "(1 of 3 nodes: b)"
      containers: [{name: main, image: agent:1}]
-- a label leaves one node/.daemonlint.yaml --
clusters: [{name: prod, from: [nodes.yaml]}]
-- a label leaves one node/nodes.yaml --
apiVersion: v1
kind: Node
metadata: {name: a, labels: {logging: "true"}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {}}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {}}
-- a label leaves one node/base/nodes.yaml --
apiVersion: v1
kind: Node
metadata: {name: a, labels: {logging: "true"}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {logging: "true"}}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {}}
-- the nodes were replaced --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logging: "true"} # want: coverage-lost
      containers: [{name: main, image: agent:1}]
-- the nodes were replaced/.daemonlint.yaml --
clusters: [{name: prod, from: [nodes.yaml]}]
-- the nodes were replaced/nodes.yaml --
apiVersion: v1
kind: Node
metadata: {name: new, labels: {pool: web}}
-- the nodes were replaced/base/nodes.yaml --
apiVersion: v1
kind: Node
metadata: {name: old, labels: {pool: web, logging: "true"}}
-- both change together --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logs: "true"}
      containers: [{name: main, image: agent:1}]
-- both change together/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, labels: {logs: "true"}}
-- both change together/base/manifest.yaml --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logging: "true"}
      containers: [{name: main, image: agent:1}]
-- both change together/base/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {logging: "true"}}
-- a toleration goes --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: # want: missing-toleration
      containers: [{name: main, image: agent:1}]
-- a toleration goes/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: gpu, count: 4, labels: {pool: gpu}, taints: ["nvidia.com/gpu=present:NoSchedule"]}
-- a toleration goes/base/manifest.yaml --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent:1}]
-- it is meant --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, annotations: {daemonlint/skip-pools: general}}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {pool: gpu}
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent:1}]
-- it is meant/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: gpu, count: 4, labels: {pool: gpu}, taints: ["nvidia.com/gpu=present:NoSchedule"]}
-- it is meant/base/manifest.yaml --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent:1}]
-- a pool goes, and another comes --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logging: "true"}
      containers: [{name: main, image: agent:1}]
-- a pool goes, and another comes/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {logging: "true"}}
      - {name: new}
-- a pool goes, and another comes/base/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {logging: "true"}}
      - {name: old, labels: {logging: "true"}}
-- it leaves nodes that it could not run on --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {pool: general}
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent:1}]
-- it leaves nodes that it could not run on/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: win, labels: {kubernetes.io/os: windows}}
      - {name: fargate, labels: {eks.amazonaws.com/compute-type: fargate}, taints: ["eks.amazonaws.com/compute-type=fargate:NoSchedule"]}
-- it leaves nodes that it could not run on/base/manifest.yaml --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent:1}]
-- the new selector may match --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {kubernetes.io/arch: arm64}
      containers: [{name: main, image: agent:1}]
-- the new selector may match/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- the new selector may match/base/manifest.yaml --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: agent:1}]
