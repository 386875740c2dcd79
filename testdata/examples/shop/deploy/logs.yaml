apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs, namespace: shop}
spec:
  selector: {matchLabels: {app: logs}}
  template:
    metadata: {labels: {app: logs}}
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoExecute}
      containers:
        - name: logs
          image: registry.example/logs:1.4.2
          resources: {requests: {cpu: 100m, memory: 128Mi}}
