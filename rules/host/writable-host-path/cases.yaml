-- once a volume, at its first writable mount --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      initContainers:
        - name: setup
          image: setup:1
          volumeMounts:
            - {name: logs, mountPath: /logs, readOnly: true}
            - {name: etc, mountPath: /host/etc} # want: writable-host-path "can write to /etc on the node"
      containers:
        - name: agent
          image: agent:1
          volumeMounts:
            - {name: logs, mountPath: /logs, readOnly: false} # want: writable-host-path
            - {name: logs, mountPath: /logs2}
            - {name: etc, mountPath: /host/etc}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: logs, hostPath: {path: /var/log}}
        - {name: etc, hostPath: {path: /etc/}}
        - {name: unmounted, hostPath: {path: /}}
        - {name: scratch, emptyDir: {}}
-- in a CronJob, below a subPath --
apiVersion: batch/v1
kind: CronJob
metadata: {name: sweep}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: sweep
              image: sweep:1
              volumeMounts:
                - {name: root, mountPath: /logs, subPath: var/log} # want: writable-host-path "to /var/log on"
          volumes:
            - {name: root, hostPath: {path: /}}
-- declared, allowed, or unavoidable --
apiVersion: v1
kind: Pod
metadata:
  name: csi
  annotations:
    daemonlint/writable-host-paths: /var/lib/agent/, /run/agent
spec:
  containers:
    - name: csi
      image: csi:1
      securityContext: {privileged: true}
      volumeMounts:
        - {name: state, mountPath: /state}
        - {name: below, mountPath: /below} # want: writable-host-path "/var/lib/agent/cache"
        - {name: allowed, mountPath: /allowed}
        - {name: pods, mountPath: /pods, mountPropagation: Bidirectional} # want: writable-host-path:note
        - {name: plugin, mountPath: /csi} # want: writable-host-path:note
  volumes:
    - {name: state, hostPath: {path: /var/lib/agent}}
    - {name: below, hostPath: {path: /var/lib/agent/cache}}
    - {name: allowed, hostPath: {path: /opt/csi}}
    - {name: pods, hostPath: {path: /var/lib/kubelet}}
    - {name: plugin, hostPath: {path: /var/lib/kubelet/plugins/csi.example.com}}
-- declared, allowed, or unavoidable/.daemonlint.yaml --
rules:
  writable-host-path: {allow: ["/opt/csi/**"]}
-- on Windows --
apiVersion: v1
kind: Pod
metadata: {name: csi}
spec:
  containers:
    - name: csi
      image: csi:1
      volumeMounts:
        - {name: logs, mountPath: 'C:\logs'} # want: writable-host-path:warning
        - {name: plugin, mountPath: 'C:\csi'} # want: writable-host-path:note
        - {name: registry, mountPath: 'C:\registration'} # want: writable-host-path:note
        - {name: proxy, mountPath: '\\.\pipe\csi-proxy-disk-v1'}
  volumes:
    - {name: logs, hostPath: {path: 'C:\var\log'}}
    - {name: plugin, hostPath: {path: 'C:\var\lib\kubelet\plugins\csi.example.com\'}}
    - {name: registry, hostPath: {path: 'C:\var\lib\kubelet\plugins_registry'}}
    - {name: proxy, hostPath: {path: '\\.\pipe\csi-proxy-disk-v1'}}
