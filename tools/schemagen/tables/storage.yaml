# Claims, storage classes and CSI drivers.

core.v1.PersistentVolumeClaim:
  spec: {as: claim}
# In a StatefulSet. The server fills in what `kubectl get` then prints.
core.v1.PersistentVolumeClaim:template:
  apiVersion: {default: v1}
  kind: {default: PersistentVolumeClaim}
  metadata: {as: "template:claim"}
  # Before 1.34 only the claims that are made from it are validated.
  spec@1.34-: {as: ""}
  status: {decodeOnly: true, default: {}}
core.v1.PersistentVolumeClaimStatus:
  phase: {default: Pending}
core.v1.PersistentVolumeClaimSpec:
  accessModes: {required: true, each: {enum: [ReadWriteOnce, ReadOnlyMany, ReadWriteMany, ReadWriteOncePod]}}
  resources: {hint: "add `resources: {requests: {storage: SIZE}}`"}
  storageClassName: {check: optional-dns-subdomain}
  volumeAttributesClassName: {check: optional-dns-subdomain}
  volumeAttributesClassName@-1.33: {gated: true}
  volumeMode: {default: Filesystem, enum: [Filesystem, Block]}
# The server drops a data source that it does not support from a claim, and not from a template.
core.v1.PersistentVolumeClaimSpec:claim: {}
core.v1.VolumeResourceRequirements:
  requests: {required: true, has: [storage], check: claim-size}
core.v1.TypedLocalObjectReference:
  apiGroup: {check: optional-dns-subdomain}
  kind: {required: true}
  name: {required: true}
core.v1.TypedObjectReference:
  apiGroup: {check: optional-dns-subdomain}
  kind: {required: true}
  name: {required: true}
  namespace: {check: optional-dns-label}

storage.v1.StorageClass:
  provisioner: {required: true, check: annotation-key}
  parameters: {maxProperties: 512, keys: {minLength: 1}, emptyIsSet: true}
  reclaimPolicy: {default: Delete, enum: ["", Delete, Retain]}
  volumeBindingMode: {default: Immediate, enum: [Immediate, WaitForFirstConsumer]}
core.v1.TopologySelectorLabelRequirement:
  key: {required: true, check: label-key}
  values: {required: true}

storage.v1.CSIDriverSpec:
  attachRequired: {default: true}
  podInfoOnMount: &off {default: false}
  storageCapacity: *off
  requiresRepublish: *off
  seLinuxMount: *off
  preventPodSchedulingIfMissing@-1.36: {gated: true}
  preventPodSchedulingIfMissing@1.37-: *off
  fsGroupPolicy: {default: ReadWriteOnceWithFSType, enum: [ReadWriteOnceWithFSType, File, None]}
  volumeLifecycleModes: {default: [Persistent], each: {enum: [Persistent, Ephemeral]}}
  nodeAllocatableUpdatePeriodSeconds: {minimum: 10}
  nodeAllocatableUpdatePeriodSeconds@-1.34: {gated: true}
storage.v1.TokenRequest:
  expirationSeconds: {minimum: 600, maximum: 4294967296}
