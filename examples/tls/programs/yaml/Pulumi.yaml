name: tls-yaml
description: A private key and a self-signed certificate
runtime: yaml

resources:
  key:
    type: tls:PrivateKey
    properties:
      algorithm: ECDSA
      ecdsaCurve: P256
  certificate:
    type: tls:SelfSignedCert
    properties:
      privateKeyPem: ${key.privateKeyPem}
      subjects:
        - commonName: localhost
      dnsNames: [localhost]
      validityPeriodHours: 24
      allowedUses: [digital_signature, server_auth]

outputs:
  certificatePem: ${certificate.certPem}
