apiVersion: v2
name: lettrine
description: A crossword-tile game server. docs/operators/kubernetes.md explains this chart.
type: application
version: 0.1.0
# For the `sleep` that a gateway takes before it stops.
kubeVersion: ">=1.30.0-0"
