apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-exporter
  namespace: monitoring
spec:
  selector:
    matchLabels:
      app: node-exporter
  template:
    metadata:
      labels:
        app: node-exporter
    spec:
      hostNetwork: true
      hostPID: true
      tolerations:
        - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
      containers:
        - name: node-exporter
          image: quay.io/prometheus/node-exporter:v1.12.1
          args: [--path.rootfs=/host]
          ports:
            - {name: metrics, containerPort: 9100}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
          volumeMounts:
            - {name: root, mountPath: /host, readOnly: true}
      volumes:
        - {name: root, hostPath: {path: /}}
