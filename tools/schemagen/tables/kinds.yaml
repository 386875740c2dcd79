# The kinds whose limits the other tables hold. Every other kind gets its
# structure and its metadata checked.
validated:
  - apps.v1.DaemonSet
  - apps.v1.Deployment
  - apps.v1.ReplicaSet
  - apps.v1.StatefulSet
  - autoscaling.v1.HorizontalPodAutoscaler
  - autoscaling.v2.HorizontalPodAutoscaler
  - batch.v1.CronJob
  - batch.v1.Job
  - core.v1.ConfigMap
  - core.v1.Namespace
  - core.v1.PersistentVolumeClaim
  - core.v1.Pod
  - core.v1.PodTemplate
  - core.v1.ReplicationController
  - core.v1.Secret
  - core.v1.Service
  - core.v1.ServiceAccount
  - networking.v1.Ingress
  - networking.v1.NetworkPolicy
  - policy.v1.PodDisruptionBudget
  - rbac.v1.ClusterRole
  - rbac.v1.ClusterRoleBinding
  - rbac.v1.Role
  - rbac.v1.RoleBinding
  - scheduling.v1.PriorityClass
  - storage.v1.CSIDriver
  - storage.v1.StorageClass

# The variant of ObjectMeta that a kind has. The default is object:core:subdomain
# for the kinds above, and object:subdomain for the others.
metadata:
  Pod: object:core:subdomain:pod
  CronJob: object:core:subdomain:cronjob
  StatefulSet: object:core:label
  Namespace: object:core:label:namespace
  Service: object:core:label:service
  Role: object:core:segment
  RoleBinding: object:core:segment
  ClusterRole: object:core:segment
  ClusterRoleBinding: object:core:segment
  PodDisruptionBudget: object:segment
  APIService: object:segment
  Binding: object:segment
  CertificateSigningRequest: object:segment
  ClusterTrustBundle: object:segment
  Event: object:segment
  IPAddress: object:segment
  LeaseCandidate: object:segment
  StorageVersion: object:segment
  # These are questions to the server, and are not stored.
  LocalSubjectAccessReview: request
  SelfSubjectAccessReview: request
  SelfSubjectReview: request
  SelfSubjectRulesReview: request
  SubjectAccessReview: request
  TokenReview: request

# A type is served if it has a generated client, but for these.
served:
  core.v1.Binding: true
  imagepolicy.v1alpha1.ImageReview: false

# What the types do not say: APIs whose types are gone, or carry no lifecycle.
lifecycle:
  v1 Endpoints: {deprecated: 33, replacement: discovery.k8s.io/v1 EndpointSlice}
  autoscaling/v2beta1 HorizontalPodAutoscaler: {removed: 25}
  autoscaling/v2beta2 HorizontalPodAutoscaler: {removed: 26}
  batch/v2alpha1 CronJob: {removed: 21}
  discovery.k8s.io/v1alpha1 EndpointSlice: {removed: 21}
  extensions/v1beta1 PodSecurityPolicy:
    removed: 16
    advice: &pod-security label the Namespace with `pod-security.kubernetes.io/enforce` instead
  policy/v1beta1 PodSecurityPolicy:
    removed: 25
    advice: *pod-security
  networking.k8s.io/v1alpha1 IPAddress: {removed: 31}
  networking.k8s.io/v1alpha1 ServiceCIDR: {removed: 31}
  node.k8s.io/v1alpha1 RuntimeClass: {removed: 24}
  rbac.authorization.k8s.io/v1alpha1 ClusterRole: {removed: 23}
  rbac.authorization.k8s.io/v1alpha1 ClusterRoleBinding: {removed: 23}
  rbac.authorization.k8s.io/v1alpha1 Role: {removed: 23}
  rbac.authorization.k8s.io/v1alpha1 RoleBinding: {removed: 23}
  scheduling.k8s.io/v1alpha1 PriorityClass: {removed: 23}
  settings.k8s.io/v1alpha1 PodPreset: {removed: 20}
