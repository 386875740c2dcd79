-- bare --
apiVersion: v1
kind: Pod # want: bare-pod "of a Deployment"
metadata:
  name: web
spec:
  containers: [{name: main, image: "shell:1"}]
---
apiVersion: v1
kind: Pod # want: bare-pod "of a Job"
metadata:
  name: once
spec:
  containers: [{name: main, image: "shell:1"}]
  restartPolicy: Never
---
apiVersion: v1
kind: Pod # want: bare-pod
metadata:
  name: owned
  ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: c, uid: u}]
spec:
  containers: [{name: main, image: "shell:1"}]
-- hooks, controlled and static pods --
apiVersion: v1
kind: Pod
metadata:
  name: test
  annotations: {helm.sh/hook: test}
spec:
  containers: [{name: main, image: "shell:1"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: sync
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  containers: [{name: main, image: "shell:1"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: controlled
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: u, controller: true}]
spec:
  containers: [{name: main, image: "shell:1"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: mirror
  annotations: {kubernetes.io/config.mirror: abc}
spec:
  containers: [{name: main, image: "shell:1"}]
  nodeName: a
---
apiVersion: v1
kind: Pod
metadata:
  name: etcd
  namespace: kube-system
  labels: {component: etcd, tier: control-plane}
spec:
  containers: [{name: main, image: "shell:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: "agent:1"}]
