name: tls-python
description: A private key and a self-signed certificate
runtime:
  name: python
  options:
    virtualenv: venv
