-- requests add up --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      resources: {requests: {cpu: 1}} # want: pod-resources-exceeded "at least 1100m"
      initContainers: [{name: proxy, image: app:1, restartPolicy: Always, resources: {requests: {cpu: 600m}}}]
      containers: [{name: app, image: app:1, resources: {requests: {cpu: 0.5}}}]
-- an init container runs alone --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      resources: {requests: {cpu: 1}}
      initContainers: [{name: setup, image: app:1, resources: {requests: {cpu: 1}}}]
      containers: [{name: app, image: app:1, resources: {requests: {cpu: 1}}}, {name: idle, image: app:1}]
-- an init container runs beside earlier sidecars --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      resources: {requests: {memory: 1Gi}} # want: pod-resources-exceeded "1536Mi"
      initContainers:
        - {name: proxy, image: app:1, restartPolicy: Always, resources: {requests: {memory: 512Mi}}}
        - {name: setup, image: app:1, resources: {requests: {memory: 1Gi}}}
      containers: [{name: app, image: app:1}]
-- a limit stands in for a request --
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
          resources: {limits: {cpu: 2}}
      resources: {requests: {cpu: 1}} # want: pod-resources-exceeded "admission of its pods"
-- requests above the pod's limit --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      resources: {limits: {cpu: 1}} # want: pod-resources-exceeded "admission of its pods"
      containers: [{name: a, image: app:1, resources: {limits: {cpu: 1}}}, {name: b, image: app:1, resources: {limits: {cpu: 1}}}]
-- a limit above the pod's --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      resources: {limits: {memory: 2Gi}} # want: pod-resources-exceeded "(1Gi)"
  resources: {limits: {memory: 1Gi}}
-- huge pages --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      resources: {limits: {cpu: 1, hugepages-2Mi: 8Mi}}
  resources: {limits: {cpu: 1, hugepages-2Mi: 4Mi}} # want: pod-resources-exceeded "8Mi"
-- a version that drops the field --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      resources: {limits: {memory: 2Gi}}
  resources: {limits: {memory: 1Gi}}
-- a version that drops the field/.daemonlint.yaml --
kubernetesVersion: "1.33"
