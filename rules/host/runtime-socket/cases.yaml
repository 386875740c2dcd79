-- read-only does not help, and a volume is reported once --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: agent
          image: agent:1
          volumeMounts:
            - {name: docker, mountPath: /var/run/docker.sock, readOnly: true}
            - {name: k3s, mountPath: /cri.sock}
            - {name: crio, mountPath: /crio, readOnly: true}
            - {name: run, mountPath: /sentinel, readOnly: true}
        - name: helper
          image: helper:1
          volumeMounts:
            - {name: docker, mountPath: /docker.sock}
      volumes:
        - {name: docker, hostPath: {path: /var/run/docker.sock}} # want: runtime-socket "so does container \"helper\""
        - {name: k3s, hostPath: {path: /run/k3s/containerd/containerd.sock}} # want: runtime-socket
        - {name: crio, hostPath: {path: /var/run/crio/}} # want: runtime-socket "which holds"
        - {name: run, hostPath: {path: /var/run}} # want: runtime-socket:note
-- through a subPath --
apiVersion: v1
kind: Pod
metadata: {name: debug}
spec:
  containers:
    - name: shell
      image: shell:1
      volumeMounts:
        - {name: run, mountPath: /udev, subPath: udev, readOnly: true}
        - {name: root, mountPath: /s, subPath: run/containerd/containerd.sock} # want: runtime-socket
  volumes:
    - {name: run, hostPath: {path: /run}}
    - {name: root, hostPath: {path: /}}
-- other sockets, the root, and a volume that nothing mounts --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: agent
          image: agent:1
          volumeMounts:
            - {name: root, mountPath: /host, readOnly: true}
            - {name: csi, mountPath: /csi.sock}
            - {name: flannel, mountPath: /run/flannel}
            - {name: logs, mountPath: /logs, readOnly: true}
            - {name: dind, mountPath: /var/run/docker.sock}
      volumes:
        - {name: root, hostPath: {path: /}}
        - {name: csi, hostPath: {path: /var/lib/kubelet/plugins/disk/csi.sock}}
        - {name: flannel, hostPath: {path: /run/flannel}}
        - {name: logs, hostPath: {path: /var/lib/docker/containers}}
        - {name: dind, emptyDir: {}}
        - {name: unmounted, hostPath: {path: /var/run/docker.sock}}
-- named pipes on Windows --
apiVersion: v1
kind: Pod
metadata: {name: agent}
spec:
  containers:
    - name: agent
      image: agent:1
      volumeMounts:
        - {name: runtime, mountPath: '\\.\pipe\containerd-containerd'}
        - {name: proxy, mountPath: '\\.\pipe\csi-proxy-disk-v1'}
  volumes:
    - {name: runtime, hostPath: {path: '\\.\pipe\containerd-containerd'}} # want: runtime-socket
    - {name: proxy, hostPath: {path: '\\.\pipe\csi-proxy-disk-v1'}}
