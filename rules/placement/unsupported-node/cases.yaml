-- Fargate --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}] # want: unsupported-node "values: [fargate]"
      containers: [{name: main, image: agent:1}]
-- Fargate/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: fargate, labels: {eks.amazonaws.com/compute-type: fargate}, taints: ["eks.amazonaws.com/compute-type=fargate:NoSchedule"]}
-- a virtual node --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}] # want: unsupported-node "values: [virtual-kubelet]"
      containers: [{name: main, image: agent:1}]
-- a virtual node/.daemonlint.yaml --
clusters: [{name: prod, from: [nodes.yaml]}]
-- a virtual node/nodes.yaml --
apiVersion: v1
kind: Node
metadata: {name: a, labels: {}}
---
apiVersion: v1
kind: Node
metadata: {name: v, labels: {type: virtual-kubelet}}
spec: {taints: [{key: virtual-kubelet.io/provider, value: azure, effect: NoSchedule}]}
-- declared --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: # want: unsupported-node
      containers: [{name: main, image: agent:1}]
-- declared/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: special, daemonSets: unsupported}
-- kept away by affinity --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: eks.amazonaws.com/compute-type, operator: NotIn, values: [fargate]}
      containers: [{name: main, image: agent:1}]
-- kept away by affinity/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: fargate, labels: {eks.amazonaws.com/compute-type: fargate}, taints: ["eks.amazonaws.com/compute-type=fargate:NoSchedule"]}
-- kept away by the taint --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: agent:1}]
-- kept away by the taint/.daemonlint.yaml --
clusters:
  - name: prod
    pools:
      - {name: general, count: 3, labels: {pool: general}}
      - {name: fargate, labels: {eks.amazonaws.com/compute-type: fargate}, taints: ["eks.amazonaws.com/compute-type=fargate:NoSchedule"]}
