# The proxy's ports. docker-compose.yml takes the second list when LUCIE_DOMAIN is set.
services:
  ports:
    ports:
      - "${LUCIE_PORT:-8000}:8000"

  ports-with-domain:
    ports:
      - "80:80"
      - "443:443"
      - "${LUCIE_PORT:-127.0.0.1:8000}:8000"
