### a certificate signed by a CA
resource "tls_private_key" "ca_X" { algorithm = "ECDSA" }
resource "tls_self_signed_cert" "ca_X" {
  private_key_pem       = tls_private_key.ca_X.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 24 * 365
  allowed_uses          = ["cert_signing", "crl_signing"]
  subject {
    common_name    = "Root"
    street_address = ["1 Main Street"]
  }
}
resource "tls_cert_request" "web_X" {
  private_key_pem = tls_private_key.ca_X.private_key_pem
  dns_names       = [for host in ["www", "api"] : "${host}.example.test"]
  subject { common_name = tls_self_signed_cert.ca_X.subject[0].common_name }
}
output "subject_X" { value = tls_self_signed_cert.ca_X.subject }
resource "tls_locally_signed_cert" "web_X" {
  cert_request_pem      = tls_cert_request.web_X.cert_request_pem
  ca_private_key_pem    = tls_private_key.ca_X.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca_X.cert_pem
  validity_period_hours = tls_self_signed_cert.ca_X.validity_period_hours / 4
  allowed_uses          = ["server_auth"]
}
### a data source that is given a secret
resource "tls_private_key" "key_X" { algorithm = "ED25519" }
data "tls_public_key" "key_X" { private_key_openssh = tls_private_key.key_X.private_key_openssh }
resource "random_pet" "pet_X" { keepers = { key = trimspace(data.tls_public_key.key_X.public_key_openssh) } }
### keys by a map of objects
variable "keys_X" {
  type    = map(object({ algorithm = string, curve = optional(string, "P256"), bits = optional(number) }))
  default = { a = { algorithm = "ECDSA" }, b = { algorithm = "ECDSA", curve = "P384" }, c = { algorithm = "RSA", bits = 1024 } }
}
resource "tls_private_key" "all_X" {
  for_each    = var.keys_X
  algorithm   = each.value.algorithm
  ecdsa_curve = each.value.algorithm == "ECDSA" ? each.value.curve : null
  rsa_bits    = each.value.bits
}
output "prints_X" { value = { for name, key in tls_private_key.all_X : name => key.public_key_fingerprint_md5 } }
### an optional block
variable "subject_X" {
  type    = object({ name = string, unit = optional(string) })
  default = null
}
resource "tls_private_key" "key_X" { algorithm = "ED25519" }
resource "tls_cert_request" "request_X" {
  private_key_pem = tls_private_key.key_X.private_key_pem
  dynamic "subject" {
    for_each = var.subject_X == null ? [] : [var.subject_X]
    content {
      common_name         = subject.value.name
      organizational_unit = subject.value.unit
    }
  }
}
### a block from a splat
locals { owner_X = { name = "Ops", country = "NL" } }
resource "tls_private_key" "key_X" { algorithm = "ED25519" }
resource "tls_cert_request" "request_X" {
  private_key_pem = tls_private_key.key_X.private_key_pem
  ip_addresses    = [for i in range(3) : cidrhost("10.1.0.0/24", i + 1)]
  dynamic "subject" {
    for_each = local.owner_X[*]
    iterator = it
    content {
      organization = it.value.name
      country      = it.value["country"]
    }
  }
}
### a list of objects that a data source gives
resource "tls_private_key" "key_X" { algorithm = "ED25519" }
resource "tls_self_signed_cert" "cert_X" {
  private_key_pem       = tls_private_key.key_X.private_key_pem
  validity_period_hours = 1000
  allowed_uses          = []
  subject { common_name = "self" }
}
data "tls_certificate" "cert_X" { content = tls_self_signed_cert.cert_X.cert_pem }
output "issuers_X" { value = data.tls_certificate.cert_X.certificates[*].issuer }
output "first_X" { value = jsonencode(data.tls_certificate.cert_X.certificates[0]) }
### a block that may be missing
resource "tls_private_key" "key_X" { algorithm = "ED25519" }
resource "tls_cert_request" "bare_X" { private_key_pem = tls_private_key.key_X.private_key_pem }
resource "random_pet" "pet_X" { prefix = try(tls_cert_request.bare_X.subject[0].common_name, "nobody") }
output "subjects_X" { value = length(tls_cert_request.bare_X.subject) }
### a sensitive output
resource "tls_private_key" "key_X" { algorithm = "ED25519" }
output "pair_X" {
  value     = { private = tls_private_key.key_X.private_key_pem, public = tls_private_key.key_X.public_key_pem }
  sensitive = true
}
### a secret that is made public
resource "tls_private_key" "key_X" { algorithm = "ED25519" }
resource "random_pet" "pet_X" { prefix = nonsensitive(substr(sha256(tls_private_key.key_X.private_key_pem), 0, 8)) }
### a function that nothing converts, on a secret
resource "tls_private_key" "key_X" {
  count     = 2
  algorithm = "ED25519"
}
resource "random_id" "id_X" {
  count       = 2
  byte_length = 4
  keepers     = { key = base64gzip(tls_private_key.key_X[count.index].private_key_pem) }
}
