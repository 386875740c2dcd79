-- containers and sidecars --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      initContainers:
        - {name: once, image: "setup:1"}
        - {name: sidecar, image: "proxy:1", restartPolicy: Always} # want: missing-requests "no cpu or memory"
      containers:
        - name: half
          image: web:1
          resources:
            requests: {cpu: 10m} # want: missing-requests "no memory"
        - name: limited
          image: web:1
          resources: {requests: {cpu: 10m}, limits: {memory: 64Mi}}
-- requests of the whole pod --
apiVersion: v1
kind: Pod
metadata: {name: debug}
spec:
  resources: {requests: {cpu: 100m, memory: 64Mi}}
  containers: [{name: shell, image: "shell:1"}]
