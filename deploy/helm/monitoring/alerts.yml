# Prometheus alert rules. docs/operators/monitoring.md says what to do about each.
# Every gateway reports the whole server's figures, so these take their `max`, and never their `sum`.
groups:
  - name: lettrine
    rules:
      - alert: LettrineDown
        # The first half names a server that has gone. The second covers one that was not seen for a day.
        expr: >-
          (
            max by (namespace, job) (max_over_time(lettrine_playable[1d]))
            unless max by (namespace, job) (lettrine_playable)
          )
          or absent_over_time(lettrine_playable[1d])
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No gateway gives metrics. The gateways or a Redis are down.

      - alert: LettrineUnplayable
        expr: max by (namespace, job) (lettrine_playable) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No turn can be taken.

      - alert: LettrineRequestsUnavailable
        expr: max by (namespace, job) (rate(lettrine_requests_unavailable_total[5m])) > 0.2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Requests keep getting 503.

      - alert: LettrineTurnsSlow
        # On a quiet server, the 99th percentile would be a single turn.
        expr: >-
          histogram_quantile(0.99, max by (namespace, job, le) (rate(lettrine_turn_seconds_bucket[5m]))) > 0.1
          and max by (namespace, job) (increase(lettrine_turn_seconds_count[5m])) > 100
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than one turn in a hundred takes over 0.1 s.

      - alert: LettrineRequestsWaiting
        expr: max by (namespace, job, group) (lettrine_group_lag{group=~"requests:.*"}) > 100
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.group }} is not keeping up."

      - alert: LettrineWorkStuck
        # A busy queue is never empty, but it goes down at times, which is what `resets` counts.
        expr: >-
          max by (namespace, job, group) (lettrine_group_lag{group=~"work:.*(archive|audit|bot|record|result)"}) > 0
          and max by (namespace, job, group) (resets(lettrine_group_lag[10m])) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.group }} is not being done."

      - alert: LettrinePlayPoolBehind
        expr: max by (namespace, job) (lettrine_pool_queue_length{pool="play"}) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: Bots and rooms are waiting for a worker.

      - alert: LettrineAnalysisPoolBehind
        expr: max by (namespace, job) (lettrine_pool_queue_length{pool="analysis"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Reviews, analyses and audits are waiting for a worker.

      - alert: LettrineAuditFailed
        expr: max by (namespace, job) (increase(lettrine_audits_failed_total[1h])) > 0
        labels: { severity: critical }
        annotations:
          summary: A finished game has failed its audit.

      - alert: LettrineDeadLetters
        expr: max by (namespace, job) (lettrine_dead_letters) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Some messages could not be handled.

      - alert: LettrineBackupFailed
        expr: max by (namespace, job) (lettrine_last_backup_failed) == 1
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The scheduled backup keeps failing.

      - alert: LettrineBackupOld
        expr: time() - max by (namespace, job) (lettrine_last_good_backup_timestamp_seconds > 0) > 2 * 86400
        for: 30m
        labels: { severity: critical }
        annotations:
          summary: The last good backup is over two days old.

      - alert: LettrineGatewayFull
        expr: lettrine_gateway_sockets > 40000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near its limit of 50,000 sockets."
