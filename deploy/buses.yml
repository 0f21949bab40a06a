# An overlay: a second bus, which takes half of the requests between services.

x-on-both: &on-both
  environment:
    LETTRINE_BUS_URL_FILE: /secrets/bus-urls
  depends_on:
    bus-2: { condition: service_started }

services:
  bus-2:
    extends: { file: docker-compose.yml, service: bus }

  gateway: *on-both
  game: *on-both
  duplicate: *on-both
  tournaments: *on-both
  dictionary: *on-both
  scoring: *on-both
  bag: *on-both
  matchmaking: *on-both
  records: *on-both
  workers: *on-both
  play: *on-both
  analysis: *on-both
  backups: *on-both
