# ROOT is Debian, with containerd.
ARG ROOT

FROM ${ROOT} AS root

# What holds a pod's namespaces open, and reaps its orphans.
FROM scratch
COPY --from=root /bin/busybox /busybox
ENTRYPOINT ["/busybox", "sh", "-c", "trap exit TERM; /busybox sleep 1000000 & wait"]
