-- comments --
apiVersion: v1
kind: ConfigMap
metadata: {name: a}
data:
  # daemonlint: ignore[unquoted-scalar] rendered by another tool
  a: true
  b: true # daemonlint: ignore[unquoted-scalar, duplicate-key] # want: unused-ignore "no duplicate-key finding"
  c: "true" # daemonlint: ignore[unquoted-scalar] # want: unused-ignore
  d: true # daemonlint: ignore[unqouted-scalar] # want: unquoted-scalar, unused-ignore "did you mean \"unquoted-scalar\""
  e: "1" # daemonlint: ignore # want: unused-ignore "names no rule"
  f: |
    # daemonlint: ignore[unquoted-scalar] this is text
  g: true # want: unquoted-scalar
-- a comment covers what is below its field --
apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  labels: {a: true} # want: unquoted-scalar
# daemonlint: ignore[unquoted-scalar]
data:
  a: "true"
  b: true
---
# daemonlint: ignore[unquoted-scalar] the whole object
apiVersion: v1
kind: ConfigMap
metadata: {name: b}
data: {a: true}
-- an annotation --
apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  annotations:
    daemonlint/ignore: unquoted-scalar, duplicate-key # want: unused-ignore "duplicate-key"
data: {a: true}
-- rules that did not run --
apiVersion: v1
kind: ConfigMap
metadata:
  name: a # daemonlint: ignore[missing-toleration, immutable-selector, duplicate-key]
-- rules that did not run/.daemonlint.yaml --
rules: {duplicate-key: off}
-- the config --
apiVersion: v1
kind: ConfigMap
metadata: {name: debug-a}
data: {a: true}
-- the config/.daemonlint.yaml --
ignore:
  - {rules: [unquoted-scalar], objects: ["ConfigMap/debug-*"], paths: ["*.yaml"]}
  - {rules: [unquoted-scalar], objects: ["Secret/*"]} # want: unused-ignore
  - {rules: [missing-toleration], pools: [gpu]}
