# What the manifests refer to. These objects are created on the server and lie beside the cases when they are linted.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata:
  name: baseline
  labels: {pod-security.kubernetes.io/enforce: baseline}
---
apiVersion: v1
kind: Namespace
metadata:
  name: restricted
  labels: {pod-security.kubernetes.io/enforce: restricted}
---
apiVersion: v1
kind: Namespace
metadata:
  name: pinned
  labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/enforce-version: v1.21}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: important}
value: 1000
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups}
  versions:
    - name: v1alpha1
      served: false
      storage: false
      schema:
        openAPIV3Schema: {type: object}
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            status:
              type: object
              properties:
                phase: {type: string, enum: [Running, Done]}
            spec:
              type: object
              required: [source, mode, retention]
              properties:
                source: {type: string, minLength: 3, maxLength: 40, pattern: "^[a-z][a-z0-9-]*$"}
                mode: {type: string, enum: [Full, Incremental], default: Full}
                paused: {type: boolean}
                comment: {type: string, nullable: true}
                ratio: {type: number, minimum: 0, maximum: 1, exclusiveMaximum: true}
                blockSize: {type: integer, format: int32, multipleOf: 512}
                notBefore: {type: string, format: date-time}
                timeout: {type: string, format: duration}
                id: {type: string, format: uuid}
                salt: {type: string, format: byte}
                subnet: {type: string, format: cidr}
                port: {x-kubernetes-int-or-string: true}
                size:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                  pattern: "^[0-9]+(Mi|Gi)?$"
                retention:
                  type: object
                  default: {days: 14}
                  required: [days]
                  properties:
                    days: {type: integer, minimum: 1, maximum: 365, default: 7}
                    copies: {type: integer, format: int64, minimum: 0}
                tags:
                  type: object
                  maxProperties: 2
                  additionalProperties: {type: string, maxLength: 20}
                zones:
                  type: array
                  minItems: 1
                  maxItems: 3
                  x-kubernetes-list-type: set
                  items: {type: string}
                targets:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, protocol]
                  items:
                    type: object
                    required: [name]
                    oneOf: [{required: [bucket]}, {required: [address]}]
                    properties:
                      name: {type: string}
                      protocol: {type: string, enum: [s3, nfs], default: s3}
                      bucket: {type: string}
                      address: {type: string, format: ipv4}
                options:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    level: {type: integer}
                hook:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: oddities.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Oddity, plural: oddities}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 5}
            status:
              type: object
              properties:
                ready: {type: boolean}
            any: {x-kubernetes-preserve-unknown-fields: true}
            closed: {type: object}
            open: {type: object, additionalProperties: true}
            maps: {type: object, additionalProperties: {type: object, properties: {a: {type: integer, default: 1}}, required: [a]}}
            optional: {type: string, nullable: true, enum: [a], default: a}
            filled: {type: array, items: {type: string, default: a}}
            sparse: {type: array, items: {type: integer, nullable: true}}
            loose: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
            level: {type: number, enum: [1, 2.5]}
            step: {type: number, multipleOf: 0.1}
            count: {type: integer, minimum: 0, exclusiveMinimum: true}
            short: {type: string, maxLength: 2, pattern: '\pL'}
            host: {type: string, format: hostname}
            link: {type: string, format: uri}
            day: {type: string, format: date}
            secret: {type: string, format: password}
            either:
              type: object
              not: {required: [a, b]}
              anyOf: [{properties: {a: {minimum: 5}}}, {required: [c]}]
              properties: {a: {type: integer}, b: {type: integer}, c: {type: integer}}
            numbers: {type: array, x-kubernetes-list-type: set, items: {type: number}}
