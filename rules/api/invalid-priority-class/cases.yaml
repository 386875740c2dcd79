-- the highest value --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: web}
value: 1000000000
-- above it --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: web}
value: 1000000001 # want: invalid-priority-class "at most"
-- a reserved name --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-agents} # want: invalid-priority-class "reserved"
value: 2000000000
-- a built-in class as it is --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-node-critical}
value: 2000001000
-- a built-in class changed --
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-node-critical}
value: 1000 # want: invalid-priority-class "2000001000"
