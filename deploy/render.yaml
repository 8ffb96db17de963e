# A Render blueprint. Give this file's path when you create one; the first sign-in link is in the service's log.
services:
  - type: web
    name: parley
    runtime: docker
    plan: starter
    dockerfilePath: ./deploy/docker/Dockerfile
    dockerContext: .
    healthCheckPath: /readyz
    envVars:
      # Render asks for it: https://NAME.onrender.com, or your own domain.
      - key: BASE_URL
        sync: false
      - key: DATABASE_URL
        fromDatabase:
          name: parley-database
          property: connectionString
      - key: DATA_KEY
        generateValue: true
      # Render's own network, and Cloudflare in front of it: https://www.cloudflare.com/ips/
      - key: TRUSTED_PROXIES
        value: >-
          10.0.0.0/8,
          103.21.244.0/22, 103.22.200.0/22, 103.31.4.0/22, 104.16.0.0/13, 104.24.0.0/14, 108.162.192.0/18,
          131.0.72.0/22, 141.101.64.0/18, 162.158.0.0/15, 172.64.0.0/13, 173.245.48.0/20, 188.114.96.0/20,
          190.93.240.0/20, 197.234.240.0/22, 198.41.128.0/17,
          2400:cb00::/32, 2405:8100::/32, 2405:b500::/32, 2606:4700::/32, 2803:f800::/32, 2a06:98c0::/29, 2c0f:f248::/32
      - key: PORT
        value: "10000"

databases:
  - name: parley-database
    plan: basic-256mb
    postgresMajorVersion: "17"
    ipAllowList: []
