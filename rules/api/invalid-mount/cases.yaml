-- mounts --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts:
        - {name: data, mountPath: /a, readOnly: true, recursiveReadOnly: Enabled, mountPropagation: None}
        - {name: data, mountPath: /a/, recursiveReadOnly: Disabled}
        - {name: data, mountPath: /a} # want: invalid-mount "already has a mount at /a"
        - {name: data, mountPath: /b, subPath: b, subPathExpr: $(POD)} # want: invalid-mount "subPathExpr"
        - {name: data, mountPath: /c, mountPropagation: Bidirectional} # want: invalid-mount "privileged"
        - {name: data, mountPath: /d, recursiveReadOnly: IfPossible} # want: invalid-mount "read-only"
        - {name: data, mountPath: /e, readOnly: true, recursiveReadOnly: Enabled, mountPropagation: HostToContainer} # want: invalid-mount
  volumes: [{name: data}]
-- a privileged container --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      securityContext: {privileged: true}
      volumeMounts: [{name: data, mountPath: /a, mountPropagation: Bidirectional}]
  volumes: [{name: data}]
-- devices --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: a, mountPath: /a}]
      volumeDevices:
        - {name: b, devicePath: /dev/b}
        - {name: b, devicePath: /dev/b} # want: invalid-mount "\"b\""
        - {name: a, devicePath: /dev/a} # want: invalid-mount
        - {name: c, devicePath: /a} # want: invalid-mount "/a"
        - {name: d, devicePath: /dev/d} # want: invalid-mount "no claim"
  volumes:
    - {name: a, persistentVolumeClaim: {claimName: a}}
    - {name: b, persistentVolumeClaim: {claimName: b}}
    - {name: c, persistentVolumeClaim: {claimName: c}}
    - {name: d}
-- a version that drops image volumes and their mounts --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: app, image: app:1, volumeMounts: [{name: model, mountPath: /a, subPath: a, subPathExpr: b}]}
  volumes: [{name: model, image: {reference: model:1}}]
-- a version that drops image volumes and their mounts/.daemonlint.yaml --
kubernetesVersion: "1.34"
