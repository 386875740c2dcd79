-- Linux settings on Windows --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      securityContext:
        privileged: false # want: wrong-os-field "cannot have privileged or runAsUser"
  os: {name: windows}
  securityContext: {runAsUser: 0}
-- a shared namespace on Windows --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: windows}
  shareProcessNamespace: false # want: wrong-os-field
  containers: [{name: app, image: app:1}]
-- Windows settings on Linux --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: linux}
  securityContext: {windowsOptions: {}} # want: wrong-os-field "windowsOptions"
  containers: [{name: app, image: app:1}]
-- what Windows knows --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: windows}
  hostPID: false
  securityContext: {runAsNonRoot: true, windowsOptions: {runAsUserName: ContainerUser}}
  containers: [{name: app, image: app:1}]
