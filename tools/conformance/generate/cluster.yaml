apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: general-full
      labels: {kubernetes.io/os: linux, pool: general}
    status: &size {allocatable: {cpu: "4", memory: 8Gi, pods: "110"}}
  - apiVersion: v1
    kind: Node
    metadata:
      name: general-cordoned
      labels: {kubernetes.io/os: linux, pool: general}
    spec: {unschedulable: true}
    status: *size
  - apiVersion: v1
    kind: Node
    metadata:
      name: gpu-1
      labels: {kubernetes.io/os: linux, pool: gpu}
    spec: {taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]}
    status: *size
  - apiVersion: v1
    kind: Node
    metadata:
      name: batch-1
      labels: {kubernetes.io/os: linux, pool: batch, spot: "true"}
    spec: {taints: [{key: spot, value: "true", effect: NoExecute}]}
    status: *size
  - apiVersion: v1
    kind: Node
    metadata:
      name: control-1
      labels: {kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ""}
    spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}
    status: *size
  - apiVersion: v1
    kind: Node
    metadata:
      name: windows-1
      labels: {kubernetes.io/os: windows}
    status: *size
  - apiVersion: v1
    kind: Node
    metadata:
      name: fargate-1
      labels: {kubernetes.io/os: linux, eks.amazonaws.com/compute-type: fargate}
    spec: {taints: [{key: eks.amazonaws.com/compute-type, value: fargate, effect: NoSchedule}]}
    status: *size
  - apiVersion: v1
    kind: Node
    metadata:
      name: virtual-1
      labels: {kubernetes.io/os: linux, type: virtual-kubelet}
    spec: {taints: [{key: virtual-kubelet.io/provider, value: azure, effect: NoSchedule}]}
    status: *size
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
  # Takes all of its node, so that only a priority gets an agent there.
  - apiVersion: v1
    kind: Pod
    metadata: {name: filler}
    spec:
      nodeName: general-full
      terminationGracePeriodSeconds: 0
      containers: [{name: filler, image: "example.com/filler:1", resources: {requests: {cpu: "4"}}}]
