-- bounds in version 1 --
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {kind: ReplicationController, name: web}
  minReplicas: 3
  maxReplicas: 2 # want: invalid-autoscaler "below minReplicas"
-- a target without a group --
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {kind: Deployment, name: web} # want: invalid-autoscaler "apps/v1"
  maxReplicas: 2
-- which older versions accept --
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: v1, kind: Deployment, name: web}
  maxReplicas: 2
-- which older versions accept/.daemonlint.yaml --
kubernetesVersion: "1.33"
-- no pods to measure --
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 0 # want: invalid-autoscaler "Object or External"
  maxReplicas: 2
-- no pods to measure/.daemonlint.yaml --
kubernetesVersion: "1.37"
-- metrics --
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 2
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Value, averageUtilization: 80}}}
    - {type: Object, object: {describedObject: {kind: Service, name: a}, metric: {name: a}, target: {type: Value, value: 1, averageValue: 1}}}
    - {type: Pods, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}} # want: invalid-autoscaler "needs the field pods"
    - {type: Pods, pods: {metric: {name: a}, target: {type: Value, value: 1}}} # want: invalid-autoscaler "needs averageValue"
    - {type: Resource, resource: {name: cpu, target: {type: Utilization}}} # want: invalid-autoscaler "averageUtilization or averageValue"
    - {type: External, external: {metric: {name: a}, target: {type: Value, value: 1, averageValue: 1}}} # want: invalid-autoscaler "exclude"
    - {type: Pods, pods: {metric: {name: a}, target: {type: Value, averageValue: 1}}, external: {metric: {name: a}, target: {type: Value, value: 1}}} # want: invalid-autoscaler "cannot have external"
