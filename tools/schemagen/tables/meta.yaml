# A pod template's metadata.
meta.v1.ObjectMeta:template:
  labels: &labels {keys: {check: label-key}, each: {check: label-value}}
  annotations: &annotations {keys: {check: annotation-key}, check: annotations-size}

# An object's own metadata. generateName stands in for the name.
meta.v1.ObjectMeta:object:
  name: {required: true}
  namespace: {check: dns-label}
  labels: *labels
  annotations: *annotations
  finalizers: {each: {check: label-key}}
meta.v1.ObjectMeta:object:subdomain:
  name: {check: dns-subdomain}
meta.v1.ObjectMeta:object:label:
  name: {check: dns-label}
meta.v1.ObjectMeta:object:service:
  name: {check: dns-label}
meta.v1.ObjectMeta:object:cronjob:
  name: {check: dns-subdomain, maxLength: 52}
meta.v1.ObjectMeta:object:segment:
  name: {check: path-segment}
meta.v1.ObjectMeta:request:
  name: {required: false}
apps.v1.DaemonSetSpec:
  selector: {required: true}
  template: {required: true}
apps.v1.DeploymentSpec:
  selector: {required: true}
  template: {required: true}
  replicas: {default: 1, minimum: 0}
