apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  type: ClusterIP
  clusterIP: 10.96.0.50
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  selector: {app: web}
  ports:
    - {name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: kubernetes.io/h2c}
    - {name: quic, port: 443, targetPort: 8443, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: db, namespace: shop}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: db}
  ports: [{port: 5432}]
---
apiVersion: v1
kind: Service
metadata: {name: admin, namespace: shop}
spec:
  type: NodePort
  externalTrafficPolicy: Cluster
  externalIPs: [192.0.2.10]
  selector: {app: admin}
  ports:
    - {name: ui, port: 80, nodePort: 30010}
    - {name: api, port: 81}
---
apiVersion: v1
kind: Service
metadata: {name: edge, namespace: shop, annotations: {service.kubernetes.io/topology-mode: Auto}}
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/metal
  loadBalancerIP: 192.0.2.20
  loadBalancerSourceRanges: [198.51.100.0/24]
  allocateLoadBalancerNodePorts: false
  externalTrafficPolicy: Local
  healthCheckNodePort: 30020
  selector: {app: edge}
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: v1
kind: Service
metadata: {name: payments, namespace: shop}
spec: {type: ExternalName, externalName: payments.example.com}
---
apiVersion: v1
kind: Service
metadata: {name: cache, namespace: shop}
spec:
  selector: {app: cache}
  ports: [{port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop, namespace: shop, annotations: {example.com/ssl-redirect: "true"}}
spec:
  ingressClassName: public
  defaultBackend: {service: {name: web, port: {number: 80}}}
  tls: [{hosts: [shop.example.com, "*.shop.example.com"], secretName: shop-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /api, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
          - {path: /logo.png, pathType: Exact, backend: {resource: {apiGroup: example.com, kind: Bucket, name: assets}}}
    - host: "*.shop.example.com"
      http:
        paths: [{path: /.*, pathType: ImplementationSpecific, backend: {service: {name: edge, port: {number: 443}}}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: fallback, namespace: shop, annotations: {kubernetes.io/ingress.class: internal}}
spec:
  defaultBackend: {service: {name: admin, port: {name: ui}}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: db, namespace: shop}
spec:
  podSelector: {matchLabels: {app: db}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app, operator: In, values: [web]}]}
          namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
        - ipBlock: {cidr: 10.1.0.0/16, except: [10.1.9.0/24]}
      ports: [{port: 5432, protocol: TCP}, {port: metrics}]
  egress:
    - to: [{ipBlock: {cidr: "2001:db8::/32"}}, {namespaceSelector: {}}]
      ports: [{port: 32000, endPort: 32100, protocol: UDP}]
