-- the default type --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
    - {name: a, port: 80}
    - {name: b, port: 81, nodePort: 30081} # want: service-type-conflict "ClusterIP cannot have nodePort"
-- a traffic policy without outside traffic --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
  externalTrafficPolicy: Local # want: service-type-conflict "NodePort or LoadBalancer"
-- external addresses --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
  externalIPs: [192.0.2.1]
  externalTrafficPolicy: Local
-- fields of a load balancer --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: NodePort
  ports: [{port: 80}]
  allocateLoadBalancerNodePorts: false # want: service-type-conflict "allocateLoadBalancerNodePorts and loadBalancerClass"
  loadBalancerClass: example.com/lb
-- source ranges --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
  loadBalancerSourceRanges: [192.0.2.0/24] # want: service-type-conflict
-- source ranges in an annotation --
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.0/24} # want: service-type-conflict
spec:
  ports: [{port: 80}]
-- a load balancer --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  ports: [{port: 10250, nodePort: 30080}]
  loadBalancerClass: example.com/lb
  loadBalancerSourceRanges: [192.0.2.0/24]
  externalTrafficPolicy: Local
  healthCheckNodePort: 30081
-- a health check for every node --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  ports: [{port: 80}]
  healthCheckNodePort: 30081 # want: service-type-conflict "Local"
-- a headless node port --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: NodePort
  clusterIP: None # want: service-type-conflict "headless"
  ports: [{port: 80}]
-- an alias of nothing --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: ExternalName
  externalName: "" # want: service-type-conflict
-- an alias with an address --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: ExternalName
  externalName: example.com
  clusterIP: None # want: service-type-conflict
-- an alias with a node port --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: ExternalName
  externalName: example.com
  ports: [{port: 80, nodePort: 30080}]
