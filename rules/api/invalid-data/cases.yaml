-- a key twice --
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data: {logo: text}
binaryData:
  icon: AA==
  logo: AA== # want: invalid-data "both"
-- stringData wins in a Secret --
apiVersion: v1
kind: Secret
metadata: {name: web}
data: {token: AA==}
stringData: {token: text}
