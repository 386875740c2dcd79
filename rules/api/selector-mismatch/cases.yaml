-- a value differs --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent, tier: node}}
  template:
    metadata:
      labels:
        tier: node
        app: Agent # want: selector-mismatch "needs app=agent, but the pod template has app=Agent,tier=node"
    spec: {containers: [{name: agent, image: agent:1}]}
-- no labels at all --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web, tier: front}}
  template: # want: selector-mismatch "has no labels"
    spec: {containers: [{name: web, image: web:1}]}
-- an expression is not met --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector:
    matchExpressions: [{key: tier, operator: In, values: [data]}]
  template:
    metadata:
      labels: {app: db} # want: selector-mismatch "`tier in (data)`"
    spec: {containers: [{name: db, image: db:1}]}
-- the flat selector of a ReplicationController --
apiVersion: v1
kind: ReplicationController
metadata: {name: web}
spec:
  selector: {app: web}
  template:
    metadata:
      labels: {app: shop} # want: selector-mismatch
    spec: {containers: [{name: web, image: web:1}]}
-- every operator is met, with labels to spare --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web, empty: ""}
    matchExpressions:
      - {key: app, operator: In, values: [web, shop]}
      - {key: tier, operator: NotIn, values: [data]}
      - {key: app, operator: Exists}
      - {key: canary, operator: DoesNotExist}
  template:
    metadata:
      labels: {app: web, empty: "", extra: one}
    spec: {containers: [{name: web, image: web:1}]}
