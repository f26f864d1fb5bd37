variable "owner" {
  type        = string
  description = "Whose they are."
}
variable "pets" {
  type    = map(object({ length = optional(number, 2) }))
  default = { fish = {} }
}
resource "random_pet" "pet" {
  for_each = var.pets
  length   = each.value.length
  keepers  = { owner = var.owner }
}
output "names" { value = [for pet in random_pet.pet : pet.id] }
output "all" { value = random_pet.pet }
