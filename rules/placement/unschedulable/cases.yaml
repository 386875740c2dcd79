-- letter case --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logging: "True"} # want: unschedulable "\"True\" against \"true\""
      containers: [{name: main, image: agent:1}]
-- letter case/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: a, labels: {logging: "true"}}
      - {name: general, count: 3, labels: {pool: general}}
-- each label on another pool --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {disk: ssd, tier: web} # want: unschedulable "no node has both disk=\"ssd\" and tier=\"web\""
      containers: [{name: main, image: agent:1}]
-- each label on another pool/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: a, labels: {disk: ssd}}
      - {name: b, labels: {tier: web}}
-- one label is nowhere --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector:
        disk: ssd
        zone: north # want: unschedulable "it needs zone=\"north\""
      containers: [{name: main, image: agent:1}]
-- one label is nowhere/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: a, labels: {disk: ssd}}
      - {name: b, labels: {tier: web}}
-- affinity --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: disk, operator: In, values: [nvme, tape]} # want: unschedulable "pool \"b\": needs disk to be \"nvme\" or \"tape\"; the pool has no such label"
      containers: [{name: main, image: agent:1}]
-- affinity/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: a, labels: {disk: ssd}}
      - {name: b, labels: {tier: web}}
-- its pool is tainted --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: # want: unschedulable "running pods stay until they are replaced"
      nodeSelector: {pool: gpu}
      containers: [{name: main, image: agent:1}]
-- its pool is tainted/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: gpu, count: 4, labels: {pool: gpu}, taints: ["nvidia.com/gpu=present:NoSchedule"]}
-- too large beside the DaemonSets --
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
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: main
          image: agent:1
          resources: {requests: {cpu: 1600m}} # want: unschedulable "500m goes to DaemonSet agent"
-- too large beside the DaemonSets/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}, allocatable: {cpu: 2}}
-- a RuntimeClass that no pool has --
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: box}
handler: box
scheduling: {nodeSelector: {box: a}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      runtimeClassName: box # want: unschedulable "RuntimeClass \"box\" needs box="
      containers: [{name: main, image: agent:1}]
-- a RuntimeClass that no pool has/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- a Windows agent alone --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent-windows}
spec:
  selector: {matchLabels: {app: agent-windows}}
  template:
    metadata: {labels: {app: agent-windows}}
    spec:
      nodeSelector: {kubernetes.io/os: windows} # want: unschedulable
      containers: [{name: main, image: agent:1}]
-- a Windows agent alone/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- a Windows agent beside its Linux twin --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: agent:1}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent-windows}
spec:
  selector: {matchLabels: {app: agent-windows}}
  template:
    metadata: {labels: {app: agent-windows}}
    spec:
      nodeSelector: {kubernetes.io/os: windows}
      containers: [{name: main, image: agent:1}]
-- a Windows agent beside its Linux twin/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- a twin with another fault --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: agent:1}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent-gpu}
spec:
  selector: {matchLabels: {app: agent-gpu}}
  template:
    metadata: {labels: {app: agent-gpu}}
    spec:
      nodeSelector: {pool: gpu} # want: unschedulable
      containers: [{name: main, image: agent:1}]
-- a twin with another fault/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- one pool has both --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {disk: ssd, tier: web}
      containers: [{name: main, image: agent:1}]
-- one pool has both/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: a, labels: {disk: ssd, tier: web}}
      - {name: general, count: 3, labels: {pool: general}}
-- an unknown label --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {topology.kubernetes.io/zone: north}
      containers: [{name: main, image: agent:1}]
-- an unknown label/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- no replicas --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 0
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {pool: none}
      containers: [{name: main, image: agent:1}]
-- no replicas/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- only Fargate --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: agent:1}]
-- only Fargate/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: fargate, labels: {eks.amazonaws.com/compute-type: fargate}, taints: ["eks.amazonaws.com/compute-type=fargate:NoSchedule"]}
-- a cordon passes --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: agent:1}]
-- a cordon passes/.daemonlint.yaml --
clusters: [{name: prod, from: [nodes.yaml]}]
-- a cordon passes/nodes.yaml --
apiVersion: v1
kind: Node
metadata: {name: a, labels: {}}
spec: {unschedulable: true}
-- missing-toleration speaks --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: # want: missing-toleration
      containers: [{name: main, image: agent:1}]
-- missing-toleration speaks/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: gpu, count: 4, labels: {pool: gpu}, taints: ["nvidia.com/gpu=present:NoSchedule"]}
-- insufficient-resources speaks --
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
          resources: {requests: {cpu: 4}} # want: insufficient-resources
-- insufficient-resources speaks/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}, allocatable: {cpu: 2}}
-- coverage-lost speaks --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {pool: none} # want: coverage-lost
      containers: [{name: main, image: agent:1}]
-- coverage-lost speaks/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
-- coverage-lost speaks/base/manifest.yaml --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: agent:1}]
-- unquoted-scalar speaks --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {logging: yes} # want: unquoted-scalar
      containers: [{name: main, image: agent:1}]
-- unquoted-scalar speaks/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
