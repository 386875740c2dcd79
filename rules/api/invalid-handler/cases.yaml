-- probes and hooks --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: app:1
          livenessProbe: {periodSeconds: 5} # want: invalid-handler "needs httpGet, tcpSocket, grpc or exec"
          readinessProbe: {httpGet: {port: 80}, exec: {command: [check]}} # want: invalid-handler "has httpGet and exec"
          startupProbe: {grpc: {port: 80}}
          lifecycle:
            postStart: {} # want: invalid-handler
            preStop: {sleep: {seconds: 31}} # want: invalid-handler "30 seconds"
-- a sleep as long as the grace period --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      lifecycle: {preStop: {sleep: {seconds: 60}}}
  terminationGracePeriodSeconds: 60
-- init containers --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  initContainers:
    - {name: a, image: app:1, restartPolicy: Always, startupProbe: {tcpSocket: {port: 80}}}
    - {name: b, image: app:1, restartPolicy: Always, startupProbe: {}} # want: invalid-handler "needs"
    - {name: c, image: app:1, startupProbe: {}, readinessProbe: {tcpSocket: {port: 80}}} # want: invalid-handler "no sidecar"
    - {name: d, image: app:1, lifecycle: {}} # want: invalid-handler "lifecycle"
  containers: [{name: app, image: app:1}]
-- a misspelt handler is one mistake --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      livenessProbe: {httpget: {port: 80}} # want: unknown-field
