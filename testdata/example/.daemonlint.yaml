version: 1
kubernetesVersion: "1.34"
pools:
  - name: general
    count: 12
    labels: {node-role/logging: "true"}
  - name: gpu
    count: 4
    labels: {node-role/logging: "true"}
    taints: ["nvidia.com/gpu=present:NoSchedule"]
