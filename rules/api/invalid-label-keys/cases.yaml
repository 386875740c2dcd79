-- affinity --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [pod-template-hash]}
            - {topologyKey: zone, labelSelector: {matchLabels: {app: web}}, mismatchLabelKeys: [app]}
            - {topologyKey: zone, labelSelector: {matchLabels: {tier: a}}, matchLabelKeys: [tier]}
            - {topologyKey: zone, mismatchLabelKeys: [app]} # want: invalid-label-keys "there is none"
            - {topologyKey: zone, labelSelector: {}, matchLabelKeys: [a], mismatchLabelKeys: [a]} # want: invalid-label-keys "in both"
            - {topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]} # want: invalid-label-keys "admission of its pods"
            - {topologyKey: zone, labelSelector: {}, matchLabelKeys: [pod-template-hash, pod-template-hash]} # want: invalid-label-keys
      containers: [{name: app, image: app:1}]
-- spread --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {tier: a}}, matchLabelKeys: [tier]}
        - {maxSkew: 1, topologyKey: b, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]} # want: invalid-label-keys
        - {maxSkew: 1, topologyKey: c, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [app]} # want: invalid-label-keys
      containers: [{name: app, image: app:1}]
-- spread before keys were merged --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {tier: a}}, matchLabelKeys: [tier]} # want: invalid-label-keys "in both"
      containers: [{name: app, image: app:1}]
-- spread before keys were merged/.daemonlint.yaml --
kubernetesVersion: "1.33"
