-- a host port --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1 # want: surge-host-port "9100/TCP"
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100, hostPort: 9100}]}]
-- implied by hostNetwork, in percent --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0%
      maxSurge: 10% # want: surge-host-port "maxUnavailable: 10%"
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100}]}]
-- in a sidecar --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1 # want: surge-host-port "53/UDP"
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      initContainers: [{name: dns, image: "dns:1", restartPolicy: Always, ports: [{containerPort: 53, hostPort: 53, protocol: UDP}]}]
      containers: [{name: main, image: "agent:1"}]
-- no surge, no host port, or no rolling update --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100, hostPort: 9100}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: b}
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 1
      maxSurge: 0%
  selector: {matchLabels: {app: b}}
  template:
    metadata: {labels: {app: b}}
    spec:
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100, hostPort: 9100}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: c}
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector: {matchLabels: {app: c}}
  template:
    metadata: {labels: {app: c}}
    spec:
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: d}
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector: {matchLabels: {app: d}}
  template:
    metadata: {labels: {app: d}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: "d:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: e}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: e}}
  template:
    metadata: {labels: {app: e}}
    spec:
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100, hostPort: 9100}]}]
-- a Deployment tied to one host --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {kubernetes.io/hostname: edge}
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100, hostPort: 9100}]}] # want: surge-host-port "maxUnavailable 25%"
-- a Deployment on every node --
apiVersion: apps/v1
kind: Deployment
metadata: {name: full}
spec:
  replicas: 3
  selector: {matchLabels: {app: full}}
  template:
    metadata: {labels: {app: full}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100}]}] # want: surge-host-port
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: room}
spec:
  replicas: 2
  selector: {matchLabels: {app: room}}
  template:
    metadata: {labels: {app: room}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: yields}
spec:
  replicas: 3
  strategy: {rollingUpdate: {maxUnavailable: 1}}
  selector: {matchLabels: {app: yields}}
  template:
    metadata: {labels: {app: yields}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreated}
spec:
  replicas: 3
  strategy: {type: Recreate}
  selector: {matchLabels: {app: recreated}}
  template:
    metadata: {labels: {app: recreated}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100}]}]
-- a Deployment on every node/.daemonlint.yaml --
clusters:
  - name: prod
    pools: [{name: edge, count: 3}, {name: gpu, taints: ["gpu:NoSchedule"]}]
-- a Deployment on unknown nodes --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  replicas: 3
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: "agent:1", ports: [{containerPort: 9100}]}]
