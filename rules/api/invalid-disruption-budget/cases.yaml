-- both, even at zero --
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  minAvailable: 0
  maxUnavailable: 1 # want: invalid-disruption-budget "exclude each other"
-- one of them --
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  maxUnavailable: 1
