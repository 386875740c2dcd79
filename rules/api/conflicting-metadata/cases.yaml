-- owners and finalizers --
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  ownerReferences:
    - {apiVersion: v1, kind: Pod, name: a, uid: a, controller: true}
    - {apiVersion: v1, kind: Pod, name: a, uid: a, controller: true}
    - {apiVersion: v1, kind: Pod, name: b, uid: b, controller: false}
    - {apiVersion: v1, kind: Pod, name: c, uid: c, controller: true} # want: conflicting-metadata "already Pod a"
    - {apiVersion: v1, kind: Event, name: d, uid: d} # want: conflicting-metadata "Event"
  finalizers:
    - orphan
    - foregroundDeletion # want: conflicting-metadata "exclude"
-- topology --
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    service.kubernetes.io/topology-mode: Auto
    service.kubernetes.io/topology-aware-hints: auto # want: conflicting-metadata
spec:
  clusterIP: None
-- templates --
apiVersion: batch/v1
kind: Job
metadata: {name: web, generation: -1}
spec:
  template:
    metadata:
      finalizers: [orphan, foregroundDeletion] # want: conflicting-metadata "exclude"
    spec: {restartPolicy: Never, containers: [{name: web, image: web}]}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: web}
template:
  metadata:
    finalizers: [orphan, foregroundDeletion]
  spec: {containers: [{name: web, image: web}]}
-- generation --
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  generation: -1 # want: conflicting-metadata "negative"
