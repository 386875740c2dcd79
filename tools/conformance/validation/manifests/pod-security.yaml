apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout, namespace: restricted}
spec:
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: checkout
          image: registry.example/checkout:4
          ports: [{containerPort: 8080}]
          readinessProbe: {httpGet: {port: 8080}}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: import, namespace: baseline}
spec:
  template:
    spec:
      restartPolicy: Never
      hostNetwork: false
      securityContext:
        seLinuxOptions: {type: container_t}
        sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}]
      containers:
        - name: import
          image: registry.example/import:2
          securityContext: {privileged: false, capabilities: {add: [CHOWN]}, appArmorProfile: {type: RuntimeDefault}}
---
apiVersion: v1
kind: Pod
metadata: {name: audit, namespace: pinned}
spec:
  containers:
    - name: audit
      image: registry.example/audit:1
      securityContext: {allowPrivilegeEscalation: false, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
