clusters:
  - name: prod
    pools:
      - name: general
        count: 3
        allocatable: {cpu: "4", memory: 16Gi}
      - name: gpu
        count: 2
        taints: ["nvidia.com/gpu=present:NoSchedule"]
