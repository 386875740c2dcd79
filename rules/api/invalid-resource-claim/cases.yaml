-- claims --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      resources:
        claims:
          - {name: gpu, request: a}
          - {name: gpu, request: b}
          - {name: gpu, request: b} # want: invalid-resource-claim "already uses"
          - {name: gpu} # want: invalid-resource-claim "already uses"
          - {name: nic} # want: invalid-resource-claim "no resource claim named"
  resourceClaims:
    - {name: gpu, resourceClaimTemplateName: one-gpu}
    - {name: none} # want: invalid-resource-claim "needs"
    - {name: both, resourceClaimName: a, resourceClaimTemplateName: a} # want: invalid-resource-claim "exclude"
