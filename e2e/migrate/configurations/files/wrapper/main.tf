variable "size" { type = number }
variable "note" {
  default  = "none"
  nullable = false
}
module "inner" {
  source = "../pets"
  owner  = var.note
  pets   = { for i in range(var.size) : "p${i}" => { length = var.size } }
}
output "count" { value = length(module.inner.names) }
output "id" { value = "fixed" }
