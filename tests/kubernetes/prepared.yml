# What an operator's cluster has before the chart is installed.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels: { pod-security.kubernetes.io/enforce: restricted }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: backups }
spec:
  capacity: { storage: 20Gi }
  accessModes: [ReadWriteOnce]
  local: { path: /backups }
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{ key: kubernetes.io/hostname, operator: Exists }]
