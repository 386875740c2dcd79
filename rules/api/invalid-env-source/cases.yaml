-- sources --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - {name: A, value: "", valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
        - {name: B, value: b, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}} # want: invalid-env-source "valueFrom and value"
        - {name: C, valueFrom: {}} # want: invalid-env-source "needs configMapKeyRef"
        - {name: D, valueFrom: {secretKeyRef: {name: a, key: a}, configMapKeyRef: {name: a, key: a}}} # want: invalid-env-source
        - {name: E}
      envFrom:
        - {prefix: A_, secretRef: {name: a}}
        - {prefix: B_} # want: invalid-env-source "needs configMapRef or secretRef"
        - {configMapRef: {name: a}, secretRef: {name: a}} # want: invalid-env-source
-- files --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - {name: A, valueFrom: {fileKeyRef: {volumeName: shared, path: env, key: A}}}
        - {name: B, valueFrom: {fileKeyRef: {volumeName: settings, path: env, key: B}}} # want: invalid-env-source "emptyDir"
  volumes: [{name: shared, emptyDir: {}}, {name: settings, configMap: {name: settings}}]
-- files/.daemonlint.yaml --
kubernetesVersion: "1.35"
