apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
authentication:
  x509: { clientCAFile: /etc/kubernetes/pki/ca.crt }
oomScoreAdj: 0
failSwapOn: false
resolvConf: ""
# The disk is the host's, and no image can be pulled again.
imageGCHighThresholdPercent: 100
evictionHard: { nodefs.available: 0%, imagefs.available: 0% }
