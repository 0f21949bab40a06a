# An overlay: the proxy gets and renews a certificate for LETTRINE_SITE, and redirects HTTP to it.
services:
  proxy:
    environment:
      LETTRINE_SITE: ${LETTRINE_SITE:?set it to the site's domain name}
    ports: ["${LETTRINE_HTTPS:-443}:443"]
