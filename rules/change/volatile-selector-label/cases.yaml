-- a version --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector:
    matchLabels: {app: agent, app.kubernetes.io/version: 1.4.2} # want: volatile-selector-label "app.kubernetes.io/version"
  template:
    metadata: {labels: {app: agent, app.kubernetes.io/version: 1.4.2}}
    spec: {containers: [{name: a, image: "a:1"}]}
-- two labels are one finding --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {chart: web-0.3.1, helm.sh/chart: web-0.3.1} # want: volatile-selector-label "chart and helm.sh/chart"
  template:
    metadata: {labels: {chart: web-0.3.1, helm.sh/chart: web-0.3.1}}
    spec: {containers: [{name: a, image: "a:1"}]}
-- an expression --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector:
    matchExpressions: [{key: appVersion, operator: In, values: [v2.1]}] # want: volatile-selector-label "appVersion"
  template:
    metadata: {labels: {appVersion: v2.1}}
    spec: {containers: [{name: a, image: "a:1"}]}
-- on the template only --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata: {labels: {app: web, app.kubernetes.io/version: 1.4.2}}
    spec: {containers: [{name: a, image: "a:1"}]}
-- a traffic track --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web, version: v1}
  template:
    metadata: {labels: {app: web, version: v1}}
    spec: {containers: [{name: a, image: "a:1"}]}
-- the version is in the name --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web-1-4}
spec:
  selector:
    matchLabels: {app: web, app.kubernetes.io/version: v1.4}
  template:
    metadata: {labels: {app: web, app.kubernetes.io/version: v1.4}}
    spec: {containers: [{name: a, image: "a:1"}]}
-- a word that only ends alike --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {conversion: v1.4}
  template:
    metadata: {labels: {conversion: v1.4}}
    spec: {containers: [{name: a, image: "a:1"}]}
