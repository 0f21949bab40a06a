# A cluster of one node, in a container: the control plane, a kubelet and an ingress controller.
set -eu
PATH=$PATH:/tools
pki=/etc/kubernetes/pki

# This container's own network settings and cgroups become writable. The host's kernel settings do not.
mount --bind /proc/sys/net /proc/sys/net
for own in /proc/sys/net $(findmnt --list --noheadings --types cgroup,cgroup2 --output TARGET); do
    mount -o remount,bind,rw "$own"
done
mount --make-rshared /

# The kubelet insists on these settings and on a kernel log, so it is given files of this container's own.
for setting in vm/overcommit_memory vm/panic_on_oom kernel/panic kernel/panic_on_oops kernel/keys/root_maxkeys \
    kernel/keys/root_maxbytes; do
    copy=$(mktemp)
    cat "/proc/sys/$setting" >"$copy"
    mount --bind "$copy" "/proc/sys/$setting"
done
ln -s /dev/null /dev/kmsg

# With cgroup v2, a group that has processes cannot hand its controllers down.
if [ -e /sys/fs/cgroup/cgroup.controllers ]; then
    mkdir /sys/fs/cgroup/node
    xargs -n 1 </sys/fs/cgroup/cgroup.procs >/sys/fs/cgroup/node/cgroup.procs || true
    sed 's/[^ ]*/+&/g' /sys/fs/cgroup/cgroup.controllers >/sys/fs/cgroup/cgroup.subtree_control
fi

# If a part stops, so does the container, with that part's last words.
start() {
    { "$@" >"/var/log/$1.log" 2>&1 || tail "/var/log/$1.log"; kill $$; } &
}

start containerd --config /node/containerd.toml
start etcd --data-dir /run/etcd

# Told the version, kubeadm does not look it up.
version=$(kubeadm version --output short)
kubeadm init phase certs all --kubernetes-version "$version"
kubeadm init phase kubeconfig all --kubernetes-version "$version"

# This etcd is too old to tell a watch cache that it is up to date.
start kube-apiserver --etcd-servers http://127.0.0.1:2379 --watch-cache=false \
    --service-cluster-ip-range 10.96.0.0/24 \
    --authorization-mode Node,RBAC --client-ca-file $pki/ca.crt \
    --tls-cert-file $pki/apiserver.crt --tls-private-key-file $pki/apiserver.key \
    --kubelet-client-certificate $pki/apiserver-kubelet-client.crt \
    --kubelet-client-key $pki/apiserver-kubelet-client.key \
    --kubelet-preferred-address-types InternalIP \
    --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file $pki/sa.pub --service-account-signing-key-file $pki/sa.key
until kubectl get --raw /readyz >/dev/null 2>&1; do sleep 1; done
kubectl create clusterrolebinding administrators --clusterrole cluster-admin --group kubeadm:cluster-admins

start kube-controller-manager --kubeconfig $KUBECONFIG --leader-elect=false --root-ca-file $pki/ca.crt
start kube-scheduler --kubeconfig $KUBECONFIG --leader-elect=false
start kubelet --kubeconfig /etc/kubernetes/kubelet.conf --config /node/kubelet.yml
start traefik --entryPoints.web.address=:80 --providers.kubernetesIngress --global.checkNewVersion=false
wait
