-- host ports --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      initContainers:
        - {name: proxy, image: app:1, restartPolicy: Always, ports: [{containerPort: 53, hostPort: 53}]}
      containers:
        - name: app
          image: app:1
          ports:
            - {containerPort: 53, hostPort: 53}
            - {containerPort: 53, hostPort: 53, protocol: UDP}
            - {containerPort: 53, hostPort: 53, hostIP: 127.0.0.1}
            - {containerPort: 80}
        - {name: other, image: app:1, ports: [{containerPort: 54, hostPort: 53}]} # want: invalid-host-port "53/TCP"
        - {name: third, image: app:1, ports: [{containerPort: 80}]}
-- the host's network --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      hostNetwork: true
      initContainers:
        - {name: setup, image: app:1, ports: [{containerPort: 70, hostPort: 71}]}
      containers:
        - name: app
          image: app:1
          ports:
            - {containerPort: 80}
            - {containerPort: 81, hostPort: 81}
            - {containerPort: 82, hostPort: 80} # want: invalid-host-port "must equal containerPort (82)"
            - {containerPort: 80} # want: invalid-host-port "admission of its pods"
-- a Pod on the host's network --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      ports:
        - containerPort: 80
        - containerPort: 80 # want: invalid-host-port "used twice"
  hostNetwork: true
-- a repeated line is one mistake --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      ports:
        - {name: dns, containerPort: 53, hostPort: 53}
        - {name: dns, containerPort: 53, hostPort: 53} # want: duplicate-name
