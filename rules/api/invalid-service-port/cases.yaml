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
    - {name: other, port: 54, nodePort: 30053} # want: invalid-service-port "nodePort 30053/TCP"
