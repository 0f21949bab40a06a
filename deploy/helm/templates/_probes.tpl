{{/* A service keeps touching a file while Redis answers it. This passes if it did so in the last `.` seconds. */}}
{{- define "lettrine.alive" -}}
exec: { command: [sh, -c, '[ -n "$(find /tmp/alive -newermt "{{ . }} seconds ago")" ]'] }
{{- end }}

{{/* The probes of the service named `.`. A gateway that has started stays in service while Redis is away. */}}
{{- define "lettrine.probes" -}}
{{- $ready := "httpGet: { path: /ready, port: http }" -}}
# A pod that cannot reach Redis holds a roll back. It is given 15 minutes, since the kubelet delays
# the restart of a container that ran for under 10, which would prolong an outage.
startupProbe:
  {{ include "lettrine.alive" 10 }}
  periodSeconds: 3
  timeoutSeconds: 5
  failureThreshold: 300
readinessProbe:
  {{ eq . "gateway" | ternary $ready (include "lettrine.alive" 10) }}
  periodSeconds: 10
  timeoutSeconds: 5
livenessProbe:
  {{ eq . "gateway" | ternary $ready (include "lettrine.alive" 60) }}
  periodSeconds: 20
  timeoutSeconds: 10
{{- end }}
