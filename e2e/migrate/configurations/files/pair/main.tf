variable "ids" { type = list(string) }
resource "random_id" "each" {
  count       = length(var.ids)
  byte_length = 1
  prefix      = var.ids[count.index]
}
variable "named" { type = map(object({ id = string, size = optional(number, 1) })) }
resource "random_id" "named" {
  for_each    = var.named
  byte_length = each.value.size
  prefix      = each.value.id
}
