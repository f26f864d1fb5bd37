name: tls-go
description: A private key and a self-signed certificate
runtime: go
