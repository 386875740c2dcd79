-- no configuration --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  dnsPolicy: None # want: invalid-dns-config "name server"
  containers: [{name: app, image: app:1}]
-- no name server --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  dnsPolicy: None # want: invalid-dns-config
  dnsConfig: {searches: [example.com]}
  containers: [{name: app, image: app:1}]
-- a name server --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.1]}
  containers: [{name: app, image: app:1}]
-- a long search list --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  dnsConfig:
    searches: # want: invalid-dns-config "2079 characters"
      - &long a-label-of-sixty-characters-0123456789-0123456789-0123456789.a-label-of-sixty-characters-0123456789-0123456789-0123456789.example
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
  containers: [{name: app, image: app:1}]
