{{- $name := include "lettrine.name" . }}
{{- $labels := include "lettrine.labels" . | fromYaml }}
{{- with .Values.monitoring }}
{{- if .serviceMonitor.enabled }}
{{- if and $.Values.networkPolicy.enabled (not $.Values.networkPolicy.metricsFrom) }}
{{- fail "Set networkPolicy.metricsFrom to your Prometheus, or it cannot reach the gateways." }}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  labels: {{ merge dict .serviceMonitor.labels $labels | toJson }}
spec:
  selector:
    matchLabels: {{- include "lettrine.selector" $ | nindent 6 }}
  endpoints:
    - { port: metrics, interval: 30s }
{{- end }}
{{- if .prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  labels: {{ merge dict .prometheusRule.labels $labels | toJson }}
spec: {{- $.Files.Get "monitoring/alerts.yml" | nindent 2 }}
{{- end }}
{{- if .dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  labels: {{ merge dict .dashboard.labels $labels | toJson }}
data:
  lettrine.json: | {{- $.Files.Get "monitoring/dashboard.json" | nindent 4 }}
{{- end }}
{{- end }}
