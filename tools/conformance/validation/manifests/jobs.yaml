apiVersion: batch/v1
kind: Job
metadata: {name: render, namespace: shop}
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 3
  backoffLimitPerIndex: 2
  maxFailedIndexes: 4
  activeDeadlineSeconds: 7200
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      - {action: FailIndex, onExitCodes: {containerName: render, operator: In, values: [2, 42]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
      - {action: FailJob, onExitCodes: {operator: NotIn, values: [0, 1]}}
  successPolicy:
    rules: [{succeededIndexes: "0,2-4", succeededCount: 2}]
  template:
    metadata: {labels: {app: render}}
    spec:
      restartPolicy: Never
      containers:
        - name: render
          image: registry.example/render:3
          resources: {requests: {cpu: 500m, memory: 1Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: reindex, namespace: shop}
spec:
  suspend: true
  backoffLimit: 4
  manualSelector: true
  selector: {matchLabels: {run: reindex-1}}
  template:
    metadata: {labels: {run: reindex-1}, annotations: {example.com/owner: search}}
    spec:
      restartPolicy: OnFailure
      nodeSelector: {pool: batch}
      tolerations: [{key: batch, operator: Exists}]
      containers: [{name: reindex, image: "registry.example/reindex:1"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: invoices, namespace: shop}
spec:
  schedule: "*/15 2-4 1,15 * MON-FRI"
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 120
  successfulJobsHistoryLimit: 2
  failedJobsHistoryLimit: 1
  suspend: false
  jobTemplate:
    metadata: {labels: {app: invoices}, annotations: {example.com/page: "off"}}
    spec:
      backoffLimit: 2
      completions: 1
      ttlSecondsAfterFinished: 600
      template:
        metadata: {labels: {app: invoices}}
        spec:
          restartPolicy: OnFailure
          activeDeadlineSeconds: 900
          containers: [{name: invoices, image: "registry.example/invoices:6"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: sweep, namespace: shop}
spec:
  schedule: "@hourly"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: sweep, image: "registry.example/sweep:1"}]
