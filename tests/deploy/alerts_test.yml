# For `promtool test rules`. ALERTS shows every alert at once, so each case also shows that no other fires.
rule_files: [../../deploy/helm/monitoring/alerts.yml]
evaluation_interval: 1m

tests:
  - name: a busy server is quiet, though the sum of its two gateways would pass each threshold
    interval: 1m
    input_series:
      - { series: 'lettrine_playable{instance="a"}', values: 1+0x60 }
      - { series: 'lettrine_playable{instance="b"}', values: 1+0x60 }
      - { series: 'lettrine_requests_unavailable_total{instance="a"}', values: 0+9x60 }
      - { series: 'lettrine_requests_unavailable_total{instance="b"}', values: 0+9x60 }
      - { series: 'lettrine_group_lag{instance="a", group="requests:game"}', values: 70+0x60 }
      - { series: 'lettrine_group_lag{instance="b", group="requests:game"}', values: 70+0x60 }
      - { series: 'lettrine_group_lag{instance="a", group="work:audit"}', values: 5+1x7 5+1x7 5+1x7 5+1x7 5+1x7 }
      - { series: 'lettrine_group_lag{instance="b", group="work:audit"}', values: 5+1x7 5+1x7 5+1x7 5+1x7 5+1x7 }
      - { series: 'lettrine_gateway_sockets{instance="a"}', values: 30000+0x60 }
      - { series: 'lettrine_gateway_sockets{instance="b"}', values: 30000+0x60 }
      - { series: 'lettrine_pool_queue_length{pool="play"}', values: 0+0x60 }
      - { series: 'lettrine_pool_queue_length{pool="analysis"}', values: 0+0x20 9+0x39 }
      - { series: 'lettrine_turn_seconds_bucket{le="0.1"}', values: 0+995x60 }
      - { series: 'lettrine_turn_seconds_bucket{le="0.25"}', values: 0+1000x60 }
      - { series: 'lettrine_turn_seconds_bucket{le="+Inf"}', values: 0+1000x60 }
      - { series: lettrine_turn_seconds_count, values: 0+1000x60 }
      - { series: lettrine_dead_letters, values: 0+0x60 }
      - { series: lettrine_last_backup_failed, values: 0+0x60 }
    promql_expr_test:
      - { eval_time: 39m, expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', exp_samples: [] }

  - name: neither a new gateway nor a restart of the bus makes an old failure new
    interval: 1m
    input_series:
      - { series: 'lettrine_playable{instance="old"}', values: 1+0x10 stale }
      - { series: 'lettrine_playable{instance="new"}', values: _x10 1+0x30 }
      - { series: 'lettrine_audits_failed_total{instance="old"}', values: 3+0x10 stale }
      - { series: 'lettrine_audits_failed_total{instance="new"}', values: _x10 3+0x10 0+0x20 }
    promql_expr_test:
      - { eval_time: 15m, expr: *firing, exp_samples: [] }
      - { eval_time: 30m, expr: *firing, exp_samples: [] }

  - name: a few slow turns on a quiet server are no cause
    interval: 1m
    input_series:
      - { series: lettrine_playable, values: 1+0x30 }
      - { series: 'lettrine_turn_seconds_bucket{le="0.1"}', values: 0+5x30 }
      - { series: 'lettrine_turn_seconds_bucket{le="0.25"}', values: 0+6x30 }
      - { series: 'lettrine_turn_seconds_bucket{le="+Inf"}', values: 0+6x30 }
      - { series: lettrine_turn_seconds_count, values: 0+6x30 }
    promql_expr_test:
      - { eval_time: 30m, expr: *firing, exp_samples: [] }

  - name: a backup grows old, unless there has never been one
    interval: 5m
    input_series:
      - { series: lettrine_playable, values: 1+0x600 }
      - { series: 'lettrine_last_good_backup_timestamp_seconds{job="on"}', values: 60+0x600 }
      - { series: 'lettrine_last_good_backup_timestamp_seconds{job="off"}', values: 0+0x600 }
    promql_expr_test:
      - { eval_time: 47h, expr: *firing, exp_samples: [] }
      - { eval_time: 49h, expr: *firing, exp_samples: [{ labels: '{alertname="LettrineBackupOld"}', value: 1 }] }

  - name: a server that was never seen is down
    promql_expr_test:
      - { eval_time: 3m, expr: *firing, exp_samples: [{ labels: '{alertname="LettrineDown"}', value: 1 }] }

  - name: one of two servers goes, and is named
    interval: 1m
    input_series:
      - { series: 'lettrine_playable{namespace="club", job="gateway"}', values: 1+0x5 stale }
      - { series: 'lettrine_playable{namespace="school", job="gateway"}', values: 1+0x20 }
    alert_rule_test:
      - { eval_time: 7m, alertname: LettrineDown, exp_alerts: [] }
      - eval_time: 9m
        alertname: LettrineDown
        exp_alerts:
          - exp_labels: { severity: critical, namespace: club, job: gateway }
            exp_annotations: { summary: No gateway gives metrics. The gateways or a Redis are down. }

  - name: each trouble fires once, however many gateways report it
    interval: 1m
    input_series:
      - { series: 'lettrine_playable{instance="a"}', values: 0+0x60 }
      - { series: 'lettrine_playable{instance="b"}', values: 0+0x60 }
      - { series: 'lettrine_dead_letters{instance="a"}', values: 1+0x60 }
      - { series: 'lettrine_dead_letters{instance="b"}', values: 1+0x60 }
      - { series: lettrine_requests_unavailable_total, values: 0+15x60 }
      - { series: 'lettrine_turn_seconds_bucket{le="0.1"}', values: 0+980x60 }
      - { series: 'lettrine_turn_seconds_bucket{le="0.25"}', values: 0+1000x60 }
      - { series: 'lettrine_turn_seconds_bucket{le="+Inf"}', values: 0+1000x60 }
      - { series: lettrine_turn_seconds_count, values: 0+1000x60 }
      - { series: 'lettrine_group_lag{group="requests:game"}', values: 150+0x60 }
      - { series: 'lettrine_group_lag{group="work:archive"}', values: 1+0x60 }
      - { series: 'lettrine_pool_queue_length{pool="play"}', values: 2+0x60 }
      - { series: 'lettrine_pool_queue_length{pool="analysis"}', values: 2+0x60 }
      - { series: lettrine_audits_failed_total, values: 0+0x20 1+0x39 }
      - { series: lettrine_last_backup_failed, values: 1+0x60 }
      - { series: lettrine_gateway_sockets, values: 45000+0x60 }
    promql_expr_test:
      - eval_time: 40m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="LettrineUnplayable"}', value: 1 }
          - { labels: '{alertname="LettrineDeadLetters"}', value: 1 }
          - { labels: '{alertname="LettrineRequestsUnavailable"}', value: 1 }
          - { labels: '{alertname="LettrineTurnsSlow"}', value: 1 }
          - { labels: '{alertname="LettrineRequestsWaiting"}', value: 1 }
          - { labels: '{alertname="LettrineWorkStuck"}', value: 1 }
          - { labels: '{alertname="LettrinePlayPoolBehind"}', value: 1 }
          - { labels: '{alertname="LettrineAnalysisPoolBehind"}', value: 1 }
          - { labels: '{alertname="LettrineAuditFailed"}', value: 1 }
          - { labels: '{alertname="LettrineBackupFailed"}', value: 1 }
          - { labels: '{alertname="LettrineGatewayFull"}', value: 1 }
