{{- with .Values.stores }}
{{- if not .existingSecret }}
{{- $missing := "Set stores.%s, or name a Secret in stores.existingSecret." }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "lettrine.name" $ }}-stores
  labels: {{- include "lettrine.labels" $ | nindent 4 }}
data:
  redis-url: {{ .redisUrl | required (printf $missing "redisUrl") | b64enc }}
  bus-url: {{ join " " .busUrls | required (printf $missing "busUrls") | b64enc }}
  database-url: {{ .databaseUrl | required (printf $missing "databaseUrl") | b64enc }}
{{- else if or .redisUrl .busUrls .databaseUrl }}
{{- fail "Set either stores.existingSecret or the stores' URLs, and not both." }}
{{- end }}
{{- end }}
