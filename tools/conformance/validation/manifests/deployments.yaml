apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels: {app.kubernetes.io/name: web, app.kubernetes.io/version: "1.10"}
  annotations: {example.com/reviewed: "true"}
spec:
  replicas: 3
  minReadySeconds: 10
  revisionHistoryLimit: 5
  progressDeadlineSeconds: 300
  paused: false
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  selector:
    matchLabels: {app: web}
    matchExpressions:
      - {key: tier, operator: In, values: [front, edge]}
      - {key: retired, operator: DoesNotExist}
  template:
    metadata:
      labels: {app: web, tier: front, canary: "false"}
      annotations: {prometheus.io/port: "9090", controller.kubernetes.io/pod-deletion-cost: "10"}
    spec:
      serviceAccountName: storefront
      automountServiceAccountToken: false
      priorityClassName: important
      terminationGracePeriodSeconds: 45
      enableServiceLinks: false
      restartPolicy: Always
      imagePullSecrets: [{name: registry}]
      readinessGates: [{conditionType: example.com/in-rotation}]
      initContainers:
        - name: migrate
          image: registry.example/migrate:2.1
          command: [migrate, --to, "42"]
        - name: proxy
          image: registry.example/proxy:1.0
          restartPolicy: Always
          ports: [{name: admin, containerPort: 15000}]
          startupProbe: {tcpSocket: {port: admin}, failureThreshold: 30}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
      containers:
        - name: web
          image: registry.example/web:1.10
          imagePullPolicy: IfNotPresent
          workingDir: /srv
          args: [--port, "8080"]
          terminationMessagePath: /tmp/last-words
          terminationMessagePolicy: FallbackToLogsOnError
          ports:
            - {name: http, containerPort: 8080, protocol: TCP}
            - {name: quic, containerPort: 8443, protocol: UDP}
          env:
            - {name: DEBUG, value: "no"}
            - {name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
            - {name: TIER, valueFrom: {fieldRef: {fieldPath: "metadata.labels['tier']"}}}
            - {name: MEMORY, valueFrom: {resourceFieldRef: {containerName: web, resource: limits.memory, divisor: 1Mi}}}
            - {name: THEME, valueFrom: {configMapKeyRef: {name: web, key: theme, optional: true}}}
            - {name: TOKEN, valueFrom: {secretKeyRef: {name: web, key: api.token}}}
          envFrom:
            - {prefix: WEB_, configMapRef: {name: web, optional: true}}
            - {secretRef: {name: web}}
          resources:
            requests: {cpu: 250m, memory: 128Mi, ephemeral-storage: 1Gi}
            limits: {cpu: "1", memory: 256Mi, ephemeral-storage: 2Gi}
          resizePolicy:
            - {resourceName: cpu, restartPolicy: NotRequired}
            - {resourceName: memory, restartPolicy: RestartContainer}
          livenessProbe:
            httpGet: {path: /healthz, port: http, scheme: HTTPS, host: localhost, httpHeaders: [{name: X-Probe, value: "1"}]}
            initialDelaySeconds: 5
            periodSeconds: 10
            timeoutSeconds: 2
            successThreshold: 1
            failureThreshold: 3
            terminationGracePeriodSeconds: 20
          readinessProbe: {grpc: {port: 9000, service: ready}, successThreshold: 2}
          startupProbe: {exec: {command: [test, -f, /tmp/started]}}
          lifecycle:
            postStart: {exec: {command: [warm-cache]}}
            preStop: {httpGet: {path: /quit, port: 8080}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search, namespace: shop}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search, track: stable}}
    spec:
      schedulerName: default-scheduler
      nodeSelector: {kubernetes.io/os: linux, example.com/ssd: "true"}
      tolerations:
        - {key: dedicated, operator: Equal, value: search, effect: NoSchedule}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
        - {key: spot, value: "true"}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: topology.kubernetes.io/zone, operator: In, values: [a, b]}
                  - {key: example.com/cores, operator: Gt, values: ["8"]}
                  - {key: example.com/draining, operator: DoesNotExist}
              - matchFields: [{key: metadata.name, operator: NotIn, values: [node-7]}]
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 50
              preference:
                matchExpressions: [{key: pool, operator: NotIn, values: [spot]}]
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: topology.kubernetes.io/zone
              labelSelector: {matchLabels: {app: cache}}
              namespaces: [shop]
              namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
              mismatchLabelKeys: [tenant]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector: {matchExpressions: [{key: app, operator: In, values: [search]}]}
                matchLabelKeys: [track]
      topologySpreadConstraints:
        - maxSkew: 1
          minDomains: 2
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: search}}
          matchLabelKeys: [pod-template-hash]
          nodeAffinityPolicy: Honor
          nodeTaintsPolicy: Ignore
        - {maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
      containers:
        - name: search
          image: registry.example/search:8
          resources:
            requests: {memory: 1Gi, hugepages-2Mi: 64Mi, example.com/gpu: 1}
            limits: {memory: 1Gi, hugepages-2Mi: 64Mi, example.com/gpu: 1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports, namespace: shop}
spec:
  selector: {matchLabels: {app: reports}}
  template:
    metadata: {labels: {app: reports}}
    spec:
      os: {name: windows}
      securityContext:
        runAsNonRoot: true
        windowsOptions: {runAsUserName: 'CORP\reports', gmsaCredentialSpecName: reports}
      containers:
        - name: reports
          image: registry.example/reports:ltsc2022
          securityContext: {windowsOptions: {runAsUserName: ContainerUser, hostProcess: false}}
          volumeMounts: [{name: out, mountPath: 'C:\out'}]
      volumes: [{name: out, emptyDir: {}}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: cache, namespace: shop}
spec:
  replicas: 2
  minReadySeconds: 3
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      runtimeClassName: sandbox
      containers: [{name: cache, image: "registry.example/cache:7"}]
---
apiVersion: v1
kind: ReplicationController
metadata: {name: legacy, namespace: shop}
spec:
  replicas: 2
  minReadySeconds: 3
  selector: {app: legacy}
  template:
    metadata: {labels: {app: legacy}}
    spec:
      containers: [{name: legacy, image: "registry.example/legacy:1"}]
