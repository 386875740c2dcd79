-- not indexed --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  backoffLimitPerIndex: 0 # want: invalid-indexed-job "backoffLimitPerIndex or successPolicy"
  successPolicy: {rules: [{succeededCount: 1}]}
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- completions default to one --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  completionMode: Indexed
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- but not beside parallelism --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  completionMode: Indexed # want: invalid-indexed-job "completions"
  parallelism: 2
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- nor in a CronJob --
apiVersion: batch/v1
kind: CronJob
metadata: {name: web}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      completionMode: Indexed # want: invalid-indexed-job
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- failed indexes without a limit for each --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  completionMode: Indexed
  maxFailedIndexes: 1 # want: invalid-indexed-job "backoffLimitPerIndex"
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- ceilings --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  completionMode: Indexed
  completions: 4
  backoffLimitPerIndex: 1
  maxFailedIndexes: 5 # want: invalid-indexed-job "at most 4"
  parallelism: 100001 # want: invalid-indexed-job "at most 100000"
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- a large Job --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  completionMode: Indexed
  completions: 100001
  backoffLimitPerIndex: 1 # want: invalid-indexed-job "maxFailedIndexes"
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- success --
apiVersion: batch/v1
kind: CronJob
metadata: {name: web}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 5
      successPolicy:
        rules:
          - {succeededIndexes: "0,2-4", succeededCount: 4}
          - {} # want: invalid-indexed-job "needs"
          - {succeededIndexes: 1-5} # want: invalid-indexed-job "no index 5"
          - {succeededCount: 6} # want: invalid-indexed-job "at most 5"
          - {succeededIndexes: "0,2-3", succeededCount: 4} # want: invalid-indexed-job "at most 3"
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
