apiVersion: v1
kind: ConfigMap
metadata: {name: web, namespace: shop, labels: {app: web}}
data:
  theme: dark
  retries: "3"
  main.conf: |
    listen 8080
binaryData: {icon.png: aWNvbg==}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: frozen, namespace: shop}
immutable: true
data: {rate: "0.19", currency: EUR}
binaryData: {seed: c2VlZA==}
---
apiVersion: v1
kind: Secret
metadata: {name: web, namespace: shop}
type: Opaque
data: {api.token: ZXhhbXBsZQ==}
stringData: {pin: "0000"}
---
apiVersion: v1
kind: Secret
metadata: {name: shop-tls, namespace: shop}
type: kubernetes.io/tls
immutable: true
data: {tls.crt: Y2VydA==}
stringData: {tls.key: example}
---
apiVersion: v1
kind: Secret
metadata: {name: registry, namespace: shop}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths":{}}'}
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: shop}
type: kubernetes.io/basic-auth
stringData: {username: example}
---
apiVersion: v1
kind: Secret
metadata: {name: deploy-key, namespace: shop}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: ZXhhbXBsZQ==}
---
apiVersion: v1
kind: Secret
metadata: {name: web-token, namespace: shop, annotations: {kubernetes.io/service-account.name: web}}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Namespace
metadata:
  name: team-a
  labels:
    team: a
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/enforce-version: v1.30
    pod-security.kubernetes.io/warn: restricted
  annotations: {example.com/budget: "1200"}
spec: {finalizers: [kubernetes]}
