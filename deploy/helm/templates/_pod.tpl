{{/* A service's pod. It takes the chart's `root`, the service's `name`, and its values as `service`. */}}
{{- define "lettrine.pod" -}}
{{- $values := .root.Values -}}
{{- $prefix := include "lettrine.name" .root -}}
{{- $stores := dict "redis-url" "LETTRINE_REDIS_URL_FILE" "bus-url" "LETTRINE_BUS_URL_FILE" -}}
{{- if has .name (list "records" "backups") }}
{{- $_ := set $stores "database-url" "LETTRINE_DATABASE_URL_FILE" }}
{{- end -}}
metadata:
  labels:
    {{- include "lettrine.selector" .root | nindent 4 }}
    app.kubernetes.io/component: {{ .name }}
    {{- with .service.podLabels }}{{ toYaml . | nindent 4 }}{{ end }}
  annotations:
    # A service reads its URLs once, so a change must replace it.
    checksum/stores: {{ toJson $values.stores | sha256sum }}
    {{- with .service.podAnnotations }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  automountServiceAccountToken: false
  # Kubernetes would set variables such as LETTRINE_PORT from the names of Services.
  enableServiceLinks: false
  # The pause container is then the first process, and reaps orphans.
  shareProcessNamespace: true
  terminationGracePeriodSeconds: 45
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    runAsGroup: 10001
    fsGroup: 10001
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: { type: RuntimeDefault }
  {{- with $values.image.pullSecrets }}
  imagePullSecrets: {{ toJson . }}
  {{- end }}
  {{- range $field, $value := pick .service "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
  {{- if $value }}
  {{ $field }}: {{ toJson $value }}
  {{- end }}
  {{- end }}
  topologySpreadConstraints:
    {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
    - topologyKey: {{ . }}
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "lettrine.selector" $.root | nindent 10 }}
          app.kubernetes.io/component: {{ $.name }}
    {{- end }}
  containers:
    - name: {{ .name }}
      image: {{ printf "%s:%s" $values.image.repository $values.image.tag | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      {{- if has .name (list "play" "analysis") }}
      args: [celery, --app, lettrine.workers.tasks, worker, --queues, {{ .name }}, --without-gossip, --without-mingle]
      {{- else if eq .name "backups" }}
      args: [lettrine, schedule-backups]
      {{- else }}
      args: [lettrine, serve, {{ .name }}]
      {{- end }}
      env:
        - { name: LETTRINE_CELERY_POOLS, value: external }
        {{- range $key, $variable := $stores }}
        - { name: {{ $variable }}, value: /secrets/{{ $key }} }
        {{- end }}
        {{- if eq .name "backups" }}
        - { name: LETTRINE_BACKUP_DIR, value: /backups }
        {{- else if not $values.backups.enabled }}
        - { name: LETTRINE_BACKUPS, value: "off" }
        {{- end }}
        {{- if eq .name "gateway" }}
        - { name: LETTRINE_METRICS_PORT, value: "9000" }
        {{- end }}
        {{- range $variable, $value := $values.settings }}
        - { name: {{ $variable }}, value: {{ quote $value }} }
        {{- end }}
      resources: {{ toJson .service.resources }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      {{- include "lettrine.probes" .name | nindent 6 }}
      {{- if eq .name "gateway" }}
      ports:
        - { name: http, containerPort: 8000 }
        - { name: metrics, containerPort: 9000 }
      lifecycle:
        # It goes on serving until the ingress controller has heard that it is leaving.
        preStop: { sleep: { seconds: 10 } }
      {{- end }}
      volumeMounts:
        - { name: secrets, mountPath: /secrets, readOnly: true }
        - { name: data, mountPath: /data }
        - { name: tmp, mountPath: /tmp }
        {{- if eq .name "backups" }}
        - { name: backups, mountPath: /backups }
        {{- end }}
        {{- range .service.volumeMounts }}
        - {{ toJson . }}
        {{- end }}
  volumes:
    - name: secrets
      secret:
        secretName: {{ $values.stores.existingSecret | default (printf "%s-stores" $prefix) }}
        defaultMode: 0440
        items:
          {{- range $key, $_ := $stores }}
          - { key: {{ $key }}, path: {{ $key }} }
          {{- end }}
    - { name: data, emptyDir: {} }
    - { name: tmp, emptyDir: {} }
    {{- if eq .name "backups" }}
    - name: backups
      persistentVolumeClaim:
        claimName: {{ $values.backups.existingClaim | default (printf "%s-backups" $prefix) }}
    {{- end }}
    {{- range .service.volumes }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
