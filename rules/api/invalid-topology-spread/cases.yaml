-- constraints --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, minDomains: 2}
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}
    - {maxSkew: 2, topologyKey: zone, whenUnsatisfiable: DoNotSchedule} # want: invalid-topology-spread "already spreads"
    - {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway, minDomains: 2} # want: invalid-topology-spread "minDomains"
  containers: [{name: app, image: app:1}]
