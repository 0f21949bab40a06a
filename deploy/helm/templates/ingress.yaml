{{- $name := include "lettrine.name" . -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-gateway
  labels: {{- include "lettrine.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "lettrine.selector" . | nindent 4 }}
    app.kubernetes.io/component: gateway
  ports:
    - { name: http, port: 80, targetPort: http }
    # The only port with /metrics, and one that the ingress never leads to.
    - { name: metrics, port: 9000, targetPort: metrics }
{{- with .Values.ingress }}
{{- if .enabled }}
{{- $host := required "Set ingress.host to the site's name, or ingress.enabled to false." .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  labels: {{- include "lettrine.labels" $ | nindent 4 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .tlsSecret }}
  tls:
    - { hosts: [{{ quote $host }}], secretName: {{ quote . }} }
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ $name }}-gateway, port: { name: http } }
{{- end }}
{{- end }}
