-- each namespace --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true # want: host-namespaces "loopback"
      hostPID: yes # want: host-namespaces "every process"
      hostIPC: true # want: host-namespaces "shared memory"
      containers: [{name: main, image: "agent:1"}]
-- switched off --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: false
      hostPID: false
      shareProcessNamespace: true
      containers: [{name: main, image: "agent:1"}]
