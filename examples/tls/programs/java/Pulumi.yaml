name: tls-java
description: A private key and a self-signed certificate
runtime: java
