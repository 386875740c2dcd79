-- a misspelt name --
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
          volumeMounts:
            - {name: cache, mountPath: /cache}
            - {name: confg, mountPath: /etc/app} # want: unknown-volume "use cache or config"
            - {name: confg, mountPath: /etc/other}
      volumes: [{name: cache}, {name: config, configMap: {name: app}}]
-- no volumes at all --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts:
        - {name: data, mountPath: /a} # want: unknown-volume "in the pod's spec"
        - {name: logs, mountPath: /b}
-- a device --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      volumeDevices: [{name: disk, devicePath: /dev/a}] # want: unknown-volume
-- a claim is a volume --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: app:1, volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
-- a misspelt list is one mistake --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: data, mountPath: /data}]
  volume: [{name: data}] # want: unknown-field
