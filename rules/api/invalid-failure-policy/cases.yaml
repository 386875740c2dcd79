-- rules --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  podReplacementPolicy: TerminatingOrFailed # want: invalid-failure-policy "Failed"
  podFailurePolicy:
    rules:
      - {action: FailJob, onExitCodes: {containerName: app, operator: NotIn, values: [0, 42]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
      - {action: Ignore} # want: invalid-failure-policy "needs onExitCodes or onPodConditions"
      - {action: Count, onExitCodes: {operator: In, values: [1]}, onPodConditions: [{type: Ready}]} # want: invalid-failure-policy
      - {action: FailIndex, onExitCodes: {operator: In, values: [1]}} # want: invalid-failure-policy "backoffLimitPerIndex"
      - {action: Count, onExitCodes: {containerName: main, operator: In, values: [1]}} # want: invalid-failure-policy "main"
      - {action: Count, onExitCodes: {operator: In, values: [2, 1]}} # want: invalid-failure-policy "write [1, 2]"
      - {action: Count, onExitCodes: {operator: In, values: [1, 1]}} # want: invalid-failure-policy "write [1]"
      - {action: Count, onExitCodes: {operator: In, values: [1, 0]}} # want: invalid-failure-policy "success"
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- containers that restart --
apiVersion: batch/v1
kind: CronJob
metadata: {name: web}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      podFailurePolicy: {rules: []}
      template:
        spec:
          restartPolicy: OnFailure # want: invalid-failure-policy "Never"
          containers: [{name: app, image: app:1}]
