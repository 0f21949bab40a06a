# What the tests lay over the Compose file.

# Docker would pass the name of a container that is down to the host's resolver, many times a second.
x-no-outside-names: &no-outside-names
  dns: 127.0.0.1

services:
  secrets:
    build:
      # The build reaches packages as the host does.
      network: host
  proxy: *no-outside-names
  gateway: *no-outside-names
  game: *no-outside-names
  duplicate: *no-outside-names
  tournaments: *no-outside-names
  dictionary: *no-outside-names
  scoring: *no-outside-names
  bag: *no-outside-names
  matchmaking: *no-outside-names
  records: *no-outside-names
  workers: *no-outside-names
  play: *no-outside-names
  analysis: *no-outside-names
  backups: *no-outside-names
