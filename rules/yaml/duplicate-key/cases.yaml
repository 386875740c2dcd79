-- the first value is lost --
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  level: debug
  level: info # want: duplicate-key "line 5 is lost"
  on: a
  yes: b # want: duplicate-key
-- merges --
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      labels: &labels {app: web, tier: front}
      annotations:
        <<: *labels
        tier: back
    data:
      tier: back
      <<: *labels # want: duplicate-key "move the `<<` line above"
