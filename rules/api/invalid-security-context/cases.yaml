-- privileges --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: a, image: app:1, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN]}}}
    - {name: b, image: app:1, securityContext: {allowPrivilegeEscalation: false, privileged: false}}
    - {name: c, image: app:1, securityContext: {allowPrivilegeEscalation: false, privileged: true}} # want: invalid-security-context "privileged"
    - {name: d, image: app:1, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}} # want: invalid-security-context
    - {name: e, image: app:1, securityContext: {procMount: Unmasked}} # want: invalid-security-context "hostUsers"
-- a user namespace --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      securityContext: {procMount: Unmasked}
  hostUsers: false
-- sysctls of the host --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  hostIPC: true
  securityContext:
    sysctls:
      - {name: vm.swappiness, value: "1"}
      - {name: kernel.shm_next_id, value: "1"}
      - {name: kernel.msg_next_id, value: "1"}
      - {name: net/core/somaxconn, value: "1"} # want: invalid-security-context "hostNetwork"
      - {name: kernel.shmmax, value: "1"} # want: invalid-security-context "hostIPC"
      - {name: kernel.shm, value: "1"} # want: invalid-security-context
      - {name: kernel.msgmnb, value: "1"} # want: invalid-security-context
      - {name: fs.mqueue.msg_max, value: "1"} # want: invalid-security-context
  containers: [{name: app, image: app:1}]
-- HostProcess for the whole pod --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true}}
  containers: [{name: app, image: app:1}]
-- HostProcess without the host's network --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: false # want: invalid-security-context
  securityContext: {windowsOptions: {hostProcess: true}}
  containers: [{name: app, image: app:1}]
-- a mixed pod --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  containers:
    - {name: a, image: app:1, securityContext: {windowsOptions: {hostProcess: true}}}
    - {name: b, image: app:1} # want: invalid-security-context "the same"
-- a container against its pod --
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app:1
      securityContext: {windowsOptions: {hostProcess: true}} # want: invalid-security-context
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: false}}
