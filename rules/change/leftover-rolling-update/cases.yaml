-- from the default --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {updateStrategy: {type: OnDelete}, selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}} # want: leftover-rolling-update
-- from the default/base/manifest.yaml --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
-- with null --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {updateStrategy: {type: OnDelete, rollingUpdate: null}, selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
-- with null/base/manifest.yaml --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
-- from a named type, which gets no defaults --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {updateStrategy: {type: OnDelete}, selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
-- from a named type, which gets no defaults/base/manifest.yaml --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {updateStrategy: {type: RollingUpdate}, selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
-- from a written partition --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {updateStrategy: {type: OnDelete}, selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
-- from a written partition/base/manifest.yaml --
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec: {updateStrategy: {rollingUpdate: {partition: 1}}, selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
