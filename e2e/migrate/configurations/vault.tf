### a secret in a mount
resource "vault_mount" "kv_X" {
  path    = "kv-X"
  type    = "kv"
  options = { version = 2 }
}
resource "random_password" "word_X" { length = 20 }
resource "vault_kv_secret_v2" "word_X" {
  mount     = vault_mount.kv_X.path
  name      = "word"
  data_json = jsonencode({ word = random_password.word_X.result })
  custom_metadata {
    max_versions = 3
    data         = { owner = "ops" }
  }
}
### a policy from a document
data "vault_policy_document" "read_X" {
  dynamic "rule" {
    for_each = { "secret/a/*" = ["read"], "secret/b/*" = ["read", "list"] }
    content {
      path         = rule.key
      capabilities = rule.value
      dynamic "allowed_parameter" {
        for_each = length(rule.value) > 1 ? ["kind"] : []
        content {
          key   = allowed_parameter.value
          value = ["*"]
        }
      }
    }
  }
}
resource "vault_policy" "read_X" {
  name   = "read-X"
  policy = data.vault_policy_document.read_X.hcl
}
### a transit key
resource "vault_mount" "transit_X" {
  path = "transit-X"
  type = "transit"
}
resource "vault_transit_secret_backend_key" "key_X" {
  backend          = vault_mount.transit_X.path
  name             = "key"
  deletion_allowed = true
}
output "version_X" { value = vault_transit_secret_backend_key.key_X.latest_version }
### a login with a generated secret
resource "vault_auth_backend" "approle_X" {
  type = "approle"
  path = "approle-X"
}
resource "vault_approle_auth_backend_role" "role_X" {
  backend        = vault_auth_backend.approle_X.path
  role_name      = "role"
  token_policies = ["default"]
  token_ttl      = 60 * 60
}
resource "vault_approle_auth_backend_role_secret_id" "id_X" {
  backend   = vault_auth_backend.approle_X.path
  role_name = vault_approle_auth_backend_role.role_X.role_name
}
### a CA and a certificate
resource "vault_mount" "pki_X" {
  path = "pki-X"
  type = "pki"
}
resource "vault_pki_secret_backend_root_cert" "root_X" {
  backend     = vault_mount.pki_X.path
  type        = "internal"
  common_name = "Root"
  key_type    = "ec"
  key_bits    = 256
}
resource "vault_pki_secret_backend_role" "web_X" {
  backend        = vault_pki_secret_backend_root_cert.root_X.backend
  name           = "web"
  allow_any_name = true
  key_type       = "ec"
  key_bits       = 256
}
resource "vault_pki_secret_backend_cert" "web_X" {
  backend     = vault_mount.pki_X.path
  name        = vault_pki_secret_backend_role.web_X.name
  common_name = "web.example.test"
  ttl         = "24h"
}
### entities in a group
resource "vault_identity_entity" "person_X" {
  for_each = toset(["ann", "bo"])
  name     = "${each.key}-X"
  metadata = { initial = substr(each.key, 0, 1) }
}
resource "vault_identity_group" "all_X" {
  name              = "all-X"
  member_entity_ids = [for person in vault_identity_entity.person_X : person.id]
}
### a name that the provider chooses
resource "vault_identity_entity" "nameless_X" {}
### a secret that is read back
resource "vault_generic_secret" "written_X" {
  path      = "secret/written-X"
  data_json = "{\"word\":\"literal-vault-secret\"}"
}
data "vault_generic_secret" "read_X" {
  path       = "secret/written-X"
  depends_on = [vault_generic_secret.written_X]
}
resource "random_id" "keeper_X" {
  byte_length = 1
  keepers     = { word = data.vault_generic_secret.read_X.data["word"] }
}
### a password policy
resource "vault_password_policy" "strong_X" {
  name   = "strong-X"
  policy = <<EOT
length = ${max(12, 8)}
rule "charset" {
  charset = "abcdefghij0123456789"
}
EOT
}
### a token
resource "vault_token_auth_backend_role" "role_X" {
  role_name        = "role-X"
  allowed_policies = distinct(concat(["default"], ["default", "other"]))
  orphan           = true
}
