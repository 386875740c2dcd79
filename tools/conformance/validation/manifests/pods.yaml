apiVersion: v1
kind: Pod
metadata:
  name: toolbox
  namespace: shop
  labels: {app: toolbox}
  finalizers: [example.com/audit]
  ownerReferences:
    - {apiVersion: example.com/v1, kind: Backup, name: nightly, uid: 3e43a2f3-b816-4eab-a589-8cda97fa0bbf, controller: true}
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 3600
  terminationGracePeriodSeconds: 10
  hostname: toolbox
  subdomain: tools
  setHostnameAsFQDN: true
  shareProcessNamespace: true
  schedulingGates: [{name: example.com/quota}]
  nodeSelector: {pool: tools}
  tolerations: [{key: tools, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]
  hostAliases: [{ip: 10.1.2.3, hostnames: [filer.example.com, filer]}]
  dnsPolicy: None
  dnsConfig:
    nameservers: [10.1.0.10, "2001:db8::53"]
    searches: [shop.svc.cluster.local]
    options: [{name: ndots, value: "2"}, {name: edns0}]
  securityContext:
    sysctls: [{name: net.ipv4.ip_local_port_range, value: 1024 65000}, {name: kernel.shm_rmid_forced, value: "1"}]
  initContainers: [{name: prepare, image: "registry.example/prepare:1"}]
  containers:
    - name: shell
      image: registry.example/toolbox:5
      stdin: true
      stdinOnce: true
      tty: true
      resources: {limits: {cpu: 500m, memory: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: files, namespace: shop}
spec:
  nodeName: node-1
  containers:
    - name: files
      image: registry.example/files:1
      volumeMounts:
        - {name: scratch, mountPath: /scratch}
        - {name: settings, mountPath: /etc/files/main.conf, subPath: conf/main.conf}
        - {name: keys, mountPath: /keys, readOnly: true}
      volumeDevices: [{name: claim, devicePath: /dev/data}]
  volumes:
    - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
    - name: settings
      configMap: {name: files, defaultMode: 0644, optional: true, items: [{key: main, path: conf/main.conf, mode: 0444}]}
    - name: keys
      secret: {secretName: files, defaultMode: 256, optional: false, items: [{key: tls.key, path: key.pem}]}
    - {name: claim, persistentVolumeClaim: {claimName: files, readOnly: true}}
    - name: about
      downwardAPI:
        defaultMode: 0440
        items:
          - {path: labels, fieldRef: {fieldPath: metadata.labels}, mode: 0400}
          - {path: cpu, resourceFieldRef: {containerName: files, resource: requests.cpu, divisor: 1m}}
    - name: bundle
      projected:
        defaultMode: 0440
        sources:
          - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 3600}
          - configMap: {name: roots, items: [{key: ca.crt, path: ca.crt}]}
          - secret: {name: client, optional: true, items: [{key: password, path: password}]}
          - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
    - name: vault
      csi: {driver: secrets.example.com, readOnly: true, fsType: tmpfs, volumeAttributes: {role: files}, nodePublishSecretRef: {name: vault}}
    - name: work
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {use: work}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
    - {name: shared, nfs: {server: filer.example.com, path: /exports/shared, readOnly: true}}
---
apiVersion: v1
kind: Pod
metadata: {name: disks, namespace: shop}
spec:
  containers: [{name: disks, image: "registry.example/disks:1"}]
  volumes:
    - {name: iscsi, iscsi: {targetPortal: "10.1.2.4:3260", iqn: "iqn.2026-01.com.example:disk", lun: 1, fsType: ext4}}
    - {name: fibre, fc: {targetWWNs: [500a0982991b8dc5], lun: 2}}
    - {name: ebs, awsElasticBlockStore: {volumeID: vol-0abc, partition: 1}}
    - {name: gce, gcePersistentDisk: {pdName: data, partition: 1}}
    - {name: share, azureFile: {secretName: azure, shareName: data}}
    - {name: ceph, cephfs: {monitors: ["10.1.2.5:6789"], path: /data}}
    - {name: rbd, rbd: {monitors: ["10.1.2.5:6789"], image: data}}
    - {name: flex, flexVolume: {driver: example.com/flex, options: {size: small}}}
---
apiVersion: v1
kind: Pod
metadata: {name: minimal}
spec:
  containers: [{name: main, image: "registry.example/main:1"}]
