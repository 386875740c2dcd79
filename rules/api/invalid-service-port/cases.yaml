-- no ports --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [] # want: invalid-service-port "needs a port"
-- headless --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIP: None
-- an alias --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: ExternalName
  externalName: example.com
-- several ports --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: NodePort
  ports:
    - {name: dns, port: 53, nodePort: 30053}
    - {name: dns-udp, port: 53, nodePort: 30053, protocol: UDP}
    - {port: 80} # want: invalid-service-port "needs a name"
    - {name: dns, port: 53, nodePort: 30053} # want: invalid-service-port "already named"
    - {name: again, port: 53} # want: invalid-service-port "port 53/TCP"
    - {name: other, port: 54, nodePort: 30053} # want: invalid-service-port "node port 30053"
    - {name: sctp, port: 55, nodePort: 30053, protocol: SCTP} # want: invalid-service-port
-- a repeated line is one mistake --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
    - {port: 80}
    - {port: 80} # want: invalid-service-port "80/TCP"
-- the health check's port --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30080 # want: invalid-service-port "30080"
  ports: [{port: 80, nodePort: 30080}]
-- the kubelet's port --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  ports: [{port: 10250}] # want: invalid-service-port "kubelet"
-- the kubelet's port/.daemonlint.yaml --
kubernetesVersion: "1.32"
-- an empty entry is one mistake --
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
    - {name: http, port: 80}
    - {} # want: missing-field
