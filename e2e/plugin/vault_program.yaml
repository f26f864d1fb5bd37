name: test
runtime: yaml
config:
  capability: { type: string }
  local: { type: boolean }
resources:
  password:
    type: vault:Mount
    properties: { path: passwords, type: kv, local: "${local}" }
  transit:
    type: vault:Mount
    properties: { path: transit, type: transit }
  pki:
    type: vault:Mount
    properties: { path: pki, type: pki, maxLeaseTtlSeconds: 864000 }
  database:
    type: vault:KvSecret
    properties:
      path: ${password.path}/database
      dataJson: { fn::secret: '{"password":"hunter2"}' }
  mail:
    type: vault:KvSecret
    properties:
      path: ${password.path}/mail
      dataJson: { fn::secret: '{"password":"hunter3"}' }
  root:
    type: vault:PkiSecretBackendRootCert
    properties: { backend: "${pki.path}", type: internal, commonName: root, keyType: ec, keyBits: 256, ttl: 200h }
  issuer:
    type: vault:PkiSecretBackendRole
    properties: { backend: "${root.backend}", name: web, allowAnyName: true, keyType: ec, keyBits: 256, ttl: "3600" }
  certificate:
    type: vault:PkiSecretBackendCert
    properties: { backend: "${pki.path}", name: "${issuer.name}", commonName: shop, altNames: ["${capability}"] }
  key:
    type: vault:TransitSecretBackendKey
    properties: { backend: "${transit.path}", name: "${certificate.commonName}", deletionAllowed: true }
  reader:
    type: vault:Policy
    properties:
      name: reader
      policy: 'path "${password.path}/*" { capabilities = ["${capability}"] }'
  auditor:
    type: vault:Policy
    properties:
      policy: 'path "sys/*" { capabilities = ["list"] }'
  approle:
    type: vault:AuthBackend
    properties: { type: approle }
  role:
    type: vault:ApproleAuthBackendRole
    properties: { backend: "${approle.path}", roleName: app, tokenPolicies: ["${reader.name}"] }
  entity:
    type: vault:IdentityEntity
    properties: { name: app, policies: ["${auditor.name}"] }
  alias:
    type: vault:IdentityEntityAlias
    properties: { name: "${role.roleId}", mountAccessor: "${approle.accessor}", canonicalId: "${entity.id}" }
  group:
    type: vault:IdentityGroup
    properties: { memberEntityIds: ["${entity.id}"], policies: ["${reader.name}"] }
