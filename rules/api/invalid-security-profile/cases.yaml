-- profiles --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  securityContext: {seccompProfile: {type: Localhost}} # want: invalid-security-profile "needs the name"
  containers:
    - {name: a, image: app:1, securityContext: {seccompProfile: {type: Localhost, localhostProfile: a.json}}}
    - {name: b, image: app:1, securityContext: {appArmorProfile: {type: Localhost}}} # want: invalid-security-profile
    - {name: c, image: app:1, securityContext: {appArmorProfile: {type: Unconfined, localhostProfile: a}}} # want: invalid-security-profile "takes no"
-- annotations --
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: docker/default
    container.seccomp.security.alpha.kubernetes.io/gone: unconfined
    container.seccomp.security.alpha.kubernetes.io/a: localhost/b.json # want: invalid-security-profile "localhost/a.json"
    container.apparmor.security.beta.kubernetes.io/a: unconfined
    container.apparmor.security.beta.kubernetes.io/b: unconfined # want: invalid-security-profile "runtime/default"
    container.apparmor.security.beta.kubernetes.io/gone: unconfined # want: invalid-security-profile "does not have"
spec:
  securityContext: {seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: RuntimeDefault}}
  containers:
    - {name: a, image: app:1, securityContext: {seccompProfile: {type: Localhost, localhostProfile: a.json}}}
    - {name: b, image: app:1, securityContext: {appArmorProfile: {type: RuntimeDefault}}}
-- an annotation against the template's profile --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined} # want: invalid-security-profile
    spec:
      securityContext: {appArmorProfile: {type: RuntimeDefault}}
      containers: [{name: app, image: app:1}]
