apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  serviceName: db
  replicas: 3
  minReadySeconds: 5
  revisionHistoryLimit: 4
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
        - name: db
          image: registry.example/db:16
          volumeMounts: [{name: data, mountPath: /var/lib/db, subPath: main}]
          volumeDevices: [{name: journal, devicePath: /dev/journal}]
  volumeClaimTemplates:
    - metadata: {name: data, labels: {backup: "yes"}}
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: fast
        resources: {requests: {storage: 10Gi}}
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: journal}
      spec:
        accessModes: [ReadWriteOncePod]
        volumeMode: Block
        resources: {requests: {storage: 1Gi}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: queue, namespace: shop}
spec:
  serviceName: queue
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: queue}}
  template:
    metadata: {labels: {app: queue}}
    spec:
      containers: [{name: queue, image: "registry.example/queue:3"}]
