-- variables and files --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - {name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
        - {name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1000m}}}
        - {name: C, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: "0"}}}
        - {name: D, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}} # want: invalid-divisor "millicores"
        - {name: E, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1m}}} # want: invalid-divisor "bytes"
  volumes:
    - name: info
      downwardAPI:
        items:
          - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu, divisor: 1k}} # want: invalid-divisor
