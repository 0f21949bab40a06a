{{- range $name, $own := .Values.services }}
{{- if or (ne $name "backups") $.Values.backups.enabled }}
{{- $service := mergeOverwrite (deepCopy $.Values.defaults) $own }}
{{- $single := eq $name "backups" }}
{{- $scaled := and $service.autoscaling.enabled (not $single) }}
{{- $object := printf "%s-%s" (include "lettrine.name" $) $name }}
{{- $component := printf "\napp.kubernetes.io/component: %s" $name }}
{{- $labels := print (include "lettrine.labels" $) $component }}
{{- $selector := print (include "lettrine.selector" $) $component }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $object }}
  labels: {{- $labels | nindent 4 }}
spec:
  {{- if $single }}
  replicas: 1
  strategy: { type: Recreate }
  {{- else }}
  {{- if not $scaled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  # An old pod stops only once a new one has been ready for a while.
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  minReadySeconds: 5
  {{- end }}
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template: {{- include "lettrine.pod" (dict "root" $ "name" $name "service" $service) | nindent 4 }}
{{- if not $single }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $object }}
  labels: {{- $labels | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- $selector | nindent 6 }}
{{- end }}
{{- if $scaled }}
{{- if gt (int $service.replicas) (int $service.autoscaling.maxReplicas) }}
{{- fail (printf "services.%s has more replicas than its autoscaling.maxReplicas." $name) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $object }}
  labels: {{- $labels | nindent 4 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $object }} }
  minReplicas: {{ $service.replicas }}
  maxReplicas: {{ $service.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $service.autoscaling.cpuPercent }} }
  behavior:
    # One at a time, since a gateway's sockets all move to the others, and a new pod's caches are cold.
    scaleDown:
      policies: [{ type: Pods, value: 1, periodSeconds: 120 }]
{{- end }}
{{- end }}
{{- end }}
