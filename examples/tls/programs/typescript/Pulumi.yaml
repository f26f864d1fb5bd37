name: tls-typescript
description: A private key and a self-signed certificate
runtime: nodejs
