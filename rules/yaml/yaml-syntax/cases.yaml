-- a broken document hides no other --
apiVersion: v1
kind: ConfigMap
metadata:
	name: first # want: yaml-syntax "tab"
---
apiVersion: v1
kind: ConfigMap
metadata: {name: second}
data:
  debug: true # want: unquoted-scalar
-- a missing separator that kubectl refuses --
apiVersion: v1
kind: ConfigMap
metadata: {name: first}
data: {a: b}
apiVersion: v1 # want: yaml-syntax "no `---` before it"
kind: ServiceAccount
metadata: {name: second}
-- a missing separator that only loses an object --
apiVersion: v1
kind: ServiceAccount
metadata: {name: first}
apiVersion: v1 # want: yaml-syntax:warning
kind: ServiceAccount
metadata: {name: second}
-- a separator that cuts an object in two --
apiVersion: v1
kind: ConfigMap
metadata: {name: first}
---
data: {a: b} # want: yaml-syntax "no `apiVersion` and `kind`"
-- text after the end of the document --
apiVersion: v1
kind: ConfigMap
metadata: {name: first}
... # want: yaml-syntax:warning "silently ignores"
data: {a: b}
-- a placeholder that nothing fills in --
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ name }} # want: yaml-syntax "template"
-- braces and dashes inside text --
apiVersion: v1
kind: ConfigMap
metadata: {name: first}
data:
  alert: |
    ---
    {{ $labels.instance }}
