{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- if not .siteFrom }}
{{- fail "Set networkPolicy.siteFrom to your ingress controller, or networkPolicy.enabled to false." }}
{{- end }}
{{- $name := include "lettrine.name" $ }}
# Services talk through Redis alone, so none may reach another.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}
  labels: {{- include "lettrine.labels" $ | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "lettrine.selector" $ | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- range .stores }}
    - {{ toJson . }}
    {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-gateway
  labels: {{- include "lettrine.labels" $ | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "lettrine.selector" $ | nindent 6 }}
      app.kubernetes.io/component: gateway
  policyTypes: [Ingress, Egress]
  ingress:
    - { ports: [{ port: http }], from: {{ toJson .siteFrom }} }
    {{- with .metricsFrom }}
    - { ports: [{ port: metrics }], from: {{ toJson . }} }
    {{- end }}
  {{- if $.Values.settings.LETTRINE_PROXY_ADDRESS }}
  # To see that the ingress controller answers. Its pods may listen on another port than its Service.
  egress:
    - to: {{ toJson .siteFrom }}
  {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-workers
  labels: {{- include "lettrine.labels" $ | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "lettrine.selector" $ | nindent 6 }}
      app.kubernetes.io/component: workers
  policyTypes: [Egress]
  egress: {{ toJson .push }}
{{- end }}
{{- end }}
