-- a selector of its own --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}} # want: invalid-job-selector "manualSelector: true"
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}
-- a manual selector --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  manualSelector: true
  selector: {matchLabels: {job-name: other}}
  template:
    metadata: {labels: {job-name: other}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}
-- manual without a selector --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  manualSelector: true # want: invalid-job-selector
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- a selector that the generated labels match --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  selector: {matchLabels: {job-name: web}, matchExpressions: [{key: controller-uid, operator: Exists}]}
  template:
    metadata: {labels: {job-name: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}
-- an expression that they do not match --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  selector: {matchExpressions: [{key: app, operator: Exists}]} # want: invalid-job-selector
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- a saved Job --
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec:
  template:
    metadata: {labels: {controller-uid: a1b2, job-name: old}} # want: invalid-job-selector "controller-uid"
    spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}
-- each Job has another name --
apiVersion: batch/v1
kind: CronJob
metadata: {name: web}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        metadata: {labels: {job-name: web}} # want: invalid-job-selector "its Jobs are not"
        spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}
