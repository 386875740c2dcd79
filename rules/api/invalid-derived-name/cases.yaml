-- 63 characters --
apiVersion: batch/v1
kind: Job
metadata: {name: a-name-of-fifty-characters-0123456789-0123456789-a123456789-123}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- 64 characters --
apiVersion: batch/v1
kind: Job
metadata: {name: a-name-of-fifty-characters-0123456789-0123456789-a123456789-1234} # want: invalid-derived-name "to 63"
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- no room for the index --
apiVersion: batch/v1
kind: Job
metadata: {name: a-name-of-fifty-characters-0123456789-0123456789-a123456789-1} # want: invalid-derived-name "to 60"
spec:
  completionMode: Indexed
  completions: 11
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- room for the index --
apiVersion: batch/v1
kind: Job
metadata: {name: a-name-of-fifty-characters-0123456789-0123456789-a123456789-1}
spec:
  completionMode: Indexed
  completions: 10
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- a dot --
apiVersion: batch/v1
kind: CronJob
metadata: {name: report.daily} # want: invalid-derived-name "dot"
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 2
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: app:1}]}}
-- 52 characters --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a-name-of-fifty-characters-0123456789-0123456789-a12}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app:1}]}
-- 53 characters --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a-name-of-fifty-characters-0123456789-0123456789-a123} # want: invalid-derived-name:warning
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app:1}]}
-- 55 characters --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a-name-of-fifty-characters-0123456789-0123456789-a12345} # want: invalid-derived-name "to 52"
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app:1}]}
-- a subdomain with a dot --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  serviceName: db.shop # want: invalid-derived-name "admission of its pods"
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app:1}]}
-- a subdomain with a dot/.daemonlint.yaml --
kubernetesVersion: "1.32"
