-- in any container --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      initContainers:
        - name: sysctl
          image: setup:1
          securityContext: {privileged: yes} # want: privileged "capabilities.add"
      containers:
        - name: driver
          image: driver:1
          securityContext: {privileged: true} # want: privileged "nothing to do"
          volumeMounts: [{name: pods, mountPath: /pods, mountPropagation: Bidirectional}]
        - name: probe
          image: probe:1
          securityContext: {privileged: false, capabilities: {add: [NET_ADMIN]}}
      volumes: [{name: pods, hostPath: {path: /var/lib/kubelet}}]
