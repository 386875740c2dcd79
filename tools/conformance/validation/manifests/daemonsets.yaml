apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: shop}
spec:
  minReadySeconds: 5
  revisionHistoryLimit: 3
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 10%, maxSurge: 0}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      hostPID: true
      hostIPC: false
      dnsPolicy: ClusterFirstWithHostNet
      priorityClassName: system-node-critical
      tolerations: [{operator: Exists}]
      os: {name: linux}
      securityContext:
        runAsUser: 0
        runAsGroup: 0
        fsGroup: 2000
        fsGroupChangePolicy: OnRootMismatch
        supplementalGroups: [4, 190]
        seLinuxOptions: {user: system_u, role: system_r, type: spc_t, level: "s0:c1,c2"}
        seccompProfile: {type: Localhost, localhostProfile: profiles/agent.json}
        appArmorProfile: {type: Localhost, localhostProfile: agent}
      containers:
        - name: agent
          image: registry.example/agent:1.4.2
          ports:
            - {name: metrics, containerPort: 9100, hostPort: 9100, hostIP: 127.0.0.1}
            - {name: syslog, containerPort: 514, protocol: UDP}
          env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
          securityContext:
            privileged: true
            allowPrivilegeEscalation: true
            readOnlyRootFilesystem: true
            procMount: Default
            appArmorProfile: {type: Unconfined}
          volumeMounts:
            - {name: root, mountPath: /host, readOnly: true, mountPropagation: HostToContainer}
            - {name: plugins, mountPath: /plugins, mountPropagation: Bidirectional}
            - {name: logs, mountPath: /logs, readOnly: true, recursiveReadOnly: IfPossible, subPathExpr: $(NODE)}
        - name: tracer
          image: registry.example/tracer:0.9
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {add: [NET_ADMIN, SYS_PTRACE], drop: [ALL]}
      volumes:
        - {name: root, hostPath: {path: /}}
        - {name: plugins, hostPath: {path: /var/lib/kubelet/plugins, type: DirectoryOrCreate}}
        - {name: logs, hostPath: {path: /var/log, type: Directory}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: windows-agent, namespace: shop}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchExpressions: [{key: app, operator: In, values: [windows-agent]}]}
  template:
    metadata: {labels: {app: windows-agent}}
    spec:
      hostNetwork: true
      nodeSelector: {kubernetes.io/os: windows}
      securityContext: {windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM'}}
      containers:
        - {name: agent, image: "registry.example/agent:1.4.2-windows", securityContext: {windowsOptions: {hostProcess: true}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: resolver, namespace: shop}
spec:
  updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: resolver}}
  template:
    metadata:
      labels: {app: resolver}
      annotations: {container.apparmor.security.beta.kubernetes.io/resolver: runtime/default}
    spec:
      containers:
        - name: resolver
          image: registry.example/resolver:3
          ports:
            - {name: dns, containerPort: 53, hostPort: 53, protocol: UDP}
            - {name: dns-tcp, containerPort: 5353, hostPort: 53}
