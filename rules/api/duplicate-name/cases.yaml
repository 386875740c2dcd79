-- every list --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  initContainers:
    - {name: setup, image: app:1}
  containers:
    - {name: app, image: app:1, ports: [{name: http, containerPort: 80}]}
    - {name: app, image: app:1} # want: duplicate-name "container is already named \"app\""
    - {name: setup, image: app:1} # want: duplicate-name
    - name: proxy
      image: proxy:1
      ports:
        - {name: http, containerPort: 81}
        - {name: http, containerPort: 82} # want: duplicate-name "port"
        - {containerPort: 83}
        - {containerPort: 83}
  volumes:
    - {name: data}
    - {name: data} # want: duplicate-name "volume"
  schedulingGates:
    - {name: quota}
    - {name: quota} # want: duplicate-name "gate"
  resourceClaims:
    - {name: gpu, resourceClaimName: a}
    - {name: gpu, resourceClaimName: b} # want: duplicate-name "claim"
  securityContext:
    sysctls:
      - {name: net.core.somaxconn, value: "1"}
      - {name: net.core.somaxconn, value: "2"} # want: duplicate-name "sysctl"
-- variables may repeat --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      env: [{name: A, value: a}, {name: A, value: b}]
-- a PodTemplate --
apiVersion: v1
kind: PodTemplate
metadata: {name: web}
template:
  spec:
    containers:
      - {name: app, image: app:1}
      - {name: app, image: app:1} # want: duplicate-name
