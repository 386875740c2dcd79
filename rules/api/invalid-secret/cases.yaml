-- a certificate without its key --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/tls # want: invalid-secret "needs tls.key"
data: {tls.crt: ""}
-- keys from both maps --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/tls
data: {tls.crt: ""}
stringData: {tls.key: ""}
-- no credentials --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/basic-auth # want: invalid-secret "username or password"
stringData: {user: a}
-- only a user --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/basic-auth
stringData: {username: ""}
-- an empty private key --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: ""} # want: invalid-secret "empty"
-- a registry's configuration --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/dockerconfigjson
data: {.dockerconfigjson: e30=}
-- stringData wins --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/dockerconfigjson
data: {.dockerconfigjson: e30=}
stringData: {.dockerconfigjson: "[]"} # want: invalid-secret "JSON object"
-- no JSON --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/dockercfg
data: {.dockercfg: YWJj} # want: invalid-secret
-- a token for nobody --
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/service-account-token # want: invalid-secret "annotation"
-- a token --
apiVersion: v1
kind: Secret
metadata: {name: web, annotations: {kubernetes.io/service-account.name: web}}
type: kubernetes.io/service-account-token
