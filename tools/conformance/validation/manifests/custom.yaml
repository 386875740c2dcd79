apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
  namespace: shop
  labels: {tier: "1"}
  annotations: {example.com/ticket: "4711"}
spec:
  source: orders-db
  mode: Incremental
  paused: false
  comment: before the sale
  ratio: 0.5
  blockSize: 4096
  notBefore: "2026-05-31T02:00:00Z"
  timeout: 90m
  id: 3e43a2f3-b816-4eab-a589-8cda97fa0bbf
  salt: c2FsdA==
  subnet: 10.1.0.0/16
  port: 5432
  size: 10Gi
  retention: {days: 30, copies: 2}
  tags: {team: orders, cost: "42"}
  zones: [a, b]
  targets:
    - {name: cloud, bucket: backups}
    - {name: filer, protocol: nfs, address: 10.1.2.3}
  options: {level: 9, codec: {name: zstd}}
  hook:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: hook, labels: {app: backup}}
    data: {script: sync}
---
apiVersion: example.com/v1
kind: Backup
metadata: {name: weekly, namespace: shop}
spec: {source: carts, port: postgres, size: 512}
