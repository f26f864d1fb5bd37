variable "word" { sensitive = true }
resource "random_id" "salt" {
  byte_length = 8
  keepers     = { word = var.word }
}
output "derived" {
  value     = sha1("${var.word}${random_id.salt.hex}")
  sensitive = true
}
