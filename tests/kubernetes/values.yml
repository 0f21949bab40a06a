# What the tests lay over the chart's values. The image's name and the stores' URLs are added to them.
image: { tag: latest, pullPolicy: Never }
settings: { LETTRINE_RATE_LIMITS: "off" }
ingress: { host: localhost }
networkPolicy:
  siteFrom: [{ ipBlock: { cidr: 10.244.0.1/32 } }]
monitoring: { dashboard: { enabled: true } }
# With one replica, a roll that stopped the old pod too soon would stop play. Requests must fit a small machine.
defaults: { replicas: 1, resources: { requests: { cpu: 10m } } }
services:
  gateway: { replicas: 2 }
  game: { replicas: 2, autoscaling: { enabled: false } }
  play: { resources: { requests: { cpu: 10m } } }
  analysis: { resources: { requests: { cpu: 10m } } }
