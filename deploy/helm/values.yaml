# docs/operators/kubernetes.md explains these. values.schema.json says what each may be.

# Required. Build it from deploy/Dockerfile, and push it where your nodes can pull it.
image:
  repository: ""
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: either a Secret of yours with the keys redis-url, bus-url and database-url, or the three values.
stores:
  existingSecret: ""
  redisUrl: ""
  busUrls: []
  databaseUrl: ""

# Every service is given these variables. values.schema.json lists the others, and docs/operators/settings.md
# explains them. Put "on" and "off" in quotes.
settings:
  # Narrow this to your ingress controller's addresses, and those of any load balancer before it.
  LETTRINE_TRUSTED_PROXIES: 10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16,fc00::/7

ingress:
  enabled: true
  # Required while the ingress is enabled.
  host: ""
  className: ""
  # The Secret that holds the host's certificate. Without one, the site is served over plain HTTP.
  tlsSecret: ""
  annotations:
    # The largest upload is a word list of 10 MB.
    nginx.ingress.kubernetes.io/proxy-body-size: 11m

networkPolicy:
  enabled: true
  # Required while the policies are enabled: the peers that may reach the site, such as your ingress controller.
  siteFrom: []
  # The peers that may read /metrics, such as your Prometheus.
  metricsFrom: []
  # Egress rules for every service. Add a `to`, and change the ports if your stores have others.
  stores:
    - ports: [{ port: 6379 }, { port: 5432 }]
  # Egress rules for `workers`, which posts notifications to the browsers' push services.
  push:
    - ports: [{ port: 443 }]
      to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: "2000::/3" }

# The first two need the Prometheus Operator, and the third needs Grafana's sidecar.
monitoring:
  serviceMonitor: { enabled: false, labels: {} }
  prometheusRule: { enabled: false, labels: {} }
  dashboard: { enabled: false, labels: { grafana_dashboard: "1" } }

backups:
  enabled: true
  # The chart makes a claim unless you name one, and leaves it behind when it is uninstalled.
  existingClaim: ""
  storageClass: ""
  size: 20Gi

# What each entry of `services` has, unless it says otherwise.
defaults:
  # With autoscaling, this is the fewest.
  replicas: 2
  autoscaling: { enabled: true, maxReplicas: 8, cpuPercent: 200 }
  # A service uses one core at most, and a limit on CPU would only delay turns.
  resources:
    requests: { cpu: 250m, memory: 128Mi }
    limits: { memory: 512Mi }
  podAnnotations: {}
  podLabels: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # For a private authority's certificate, for instance.
  volumes: []
  volumeMounts: []

services:
  gateway:
    autoscaling: { maxReplicas: 40 }
    resources: { requests: { memory: 256Mi }, limits: { memory: 3Gi } }
  game:
    autoscaling: { maxReplicas: 16 }
    resources: { limits: { memory: 1Gi } }
  duplicate:
    resources: { limits: { memory: 1Gi } }
  tournaments: {}
  dictionary:
    resources: { requests: { memory: 256Mi }, limits: { memory: 2Gi } }
  scoring: {}
  bag: {}
  matchmaking: {}
  records:
    resources: { requests: { memory: 256Mi }, limits: { memory: 1Gi } }
  workers: {}
  # Celery's two pools.
  play:
    autoscaling: { maxReplicas: 16, cpuPercent: 60 }
    resources: { requests: { cpu: "1", memory: 512Mi }, limits: { memory: 2Gi } }
  analysis:
    autoscaling: { cpuPercent: 150 }
    resources: { requests: { cpu: 500m, memory: 512Mi }, limits: { memory: 2Gi } }
  # Always one replica.
  backups:
    resources: { requests: { cpu: 50m }, limits: { memory: 1Gi } }
