apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: logging
spec:
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      nodeSelector:
        node-role/logging: true
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoExecute}
      containers:
        - name: agent
          image: registry.example/agent:1.4.2
          resources:
            requests: {cpu: 50m, memory: 64Mi}
          volumeMounts:
            - {name: logs, mountPath: /var/log}
      volumes:
        - {name: logs, hostPath: {path: /var/log}}
