-- no tag, or latest --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      initContainers:
        - {name: a, image: busybox} # want: unpinned-image "has no tag"
      containers:
        - {name: b, image: "fluent/fluent-bit:latest"} # want: unpinned-image "fluent/fluent-bit:<version>"
        - {name: c, image: "registry.example:5000/agent"} # want: unpinned-image "has no tag"
        - {name: d, image: "localhost:5000/team/agent:latest", imagePullPolicy: IfNotPresent} # want: unpinned-image
-- pinned, never pulled, or filled in later --
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - {name: a, image: "registry.example:5000/agent:1.4"}
        - {name: b, image: "agent:5000"}
        - {name: c, image: "agent:latest@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
        - {name: d, image: "agent:latest-1.4"}
        - {name: e, image: agent, imagePullPolicy: Never}
        - {name: f, image: "ko://example.com/cmd/agent"}
        - {name: g, image: "${IMAGE}"}
        - {name: h, image: AGENT_IMAGE}
-- another kind --
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: web, image: nginx}]
