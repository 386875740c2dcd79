-- peers --
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  ingress:
    - from:
        - {podSelector: {}, namespaceSelector: {}}
        - {ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}
        - {ipBlock: {cidr: "::/0", except: ["fd00::/8"]}}
        - {ipBlock: {cidr: 0.0.0.0/0, except: [0.0.0.0/8, 255.255.255.255/32]}}
        - {} # want: invalid-network-policy "needs podSelector"
        - {ipBlock: {cidr: 10.0.0.0/8}, podSelector: {}} # want: invalid-network-policy "both"
        - {ipBlock: {cidr: 10.0.0.0/8, except: [192.0.2.0/24]}} # want: invalid-network-policy "within"
        - {ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/8]}} # want: invalid-network-policy
        - {ipBlock: {cidr: 0.0.0.0/0, except: ["fd00::/8"]}} # want: invalid-network-policy
-- ranges --
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  egress:
    - ports:
        - {port: 80, endPort: 80}
        - {port: 81, endPort: 80} # want: invalid-network-policy "at most 80"
        - {port: http, endPort: 80} # want: invalid-network-policy
        - {endPort: 80} # want: invalid-network-policy
