### an instance that may not exist
variable "enabled_X" { default = false }
resource "random_pet" "maybe_X" { count = var.enabled_X ? 1 : 0 }
resource "random_pet" "surely_X" { count = var.enabled_X ? 0 : 1 }
output "try_X" { value = [try(random_pet.maybe_X[0].id, "none"), try(random_pet.surely_X[0].id, "none")] }
output "one_X" { value = { a = one(random_pet.maybe_X[*].id), b = one(random_pet.surely_X[*].id) } }
output "old_X" { value = element(concat(random_pet.maybe_X.*.id, [""]), 0) }
output "guarded_X" { value = var.enabled_X ? random_pet.maybe_X[0].id : null }
output "can_X" { value = can(random_pet.maybe_X[0]) }
### a condition as a count
variable "wanted_X" {
  type    = bool
  default = true
}
resource "random_pet" "if_X" { count = var.wanted_X && length("abc") == 3 ? 1 : 0 }
### one for each of another
resource "random_pet" "a_X" { for_each = toset(["y", "x", "x"]) }
resource "random_id" "b_X" {
  for_each    = random_pet.a_X
  byte_length = 2
  prefix      = "${each.key}-${each.value.id}"
}
output "all_X" { value = values(random_id.b_X)[*].hex }
### known keys with unknown values
resource "random_pet" "a_X" { count = 2 }
resource "random_id" "b_X" {
  for_each    = { left = random_pet.a_X[0].id, right = "plain" }
  byte_length = 2
  prefix      = upper(each.value)
}
resource "random_id" "c_X" {
  for_each    = { for i, pet in random_pet.a_X : "n${i}" => { name = pet.id, size = i + 1 } }
  byte_length = each.value.size
  prefix      = each.value.name
}
### a count of another's instances
resource "random_pet" "a_X" { count = 3 }
resource "random_id" "b_X" {
  count       = length(random_pet.a_X[*].id)
  byte_length = count.index % 2 + 1
  prefix      = element(random_pet.a_X[*].id, count.index + 1)
}
### keys from what the configuration sets
resource "random_pet" "a_X" { prefix = "known" }
resource "random_id" "b_X" {
  for_each    = toset([random_pet.a_X.prefix, "other"])
  byte_length = 1
}
### keys from the attributes of several
resource "random_pet" "a_X" {
  for_each = toset(["p", "q"])
  prefix   = "${each.key}x"
}
resource "random_id" "b_X" {
  for_each    = { for pet in random_pet.a_X : pet.prefix => pet }
  byte_length = 1
  prefix      = each.value.id
}
### a map keyed and filtered by outputs
resource "random_pet" "a_X" { count = 3 }
output "by_name_X" { value = { for i, pet in random_pet.a_X : pet.id => i if pet.length == 2 } }
### an instance chosen by an output
resource "random_pet" "a_X" { count = 3 }
resource "random_integer" "pick_X" {
  min = 0
  max = 2
}
output "picked_X" { value = random_pet.a_X[random_integer.pick_X.result].id }
### instances named in a loop
resource "random_pet" "a_X" { for_each = toset(["k", "l", "m"]) }
resource "random_shuffle" "order_X" { input = ["k", "l", "m"] }
output "some_X" { value = join(",", [for key in ["m", "k"] : random_pet.a_X[key].id]) }
output "shuffled_X" { value = [for key in random_shuffle.order_X.result : random_pet.a_X[key].id] }
### grouping
variable "users_X" { default = [{ name = "ann", role = "admin" }, { name = "bo", role = "dev" }, { name = "cy", role = "dev" }] }
resource "random_shuffle" "role_X" {
  for_each = { for user in var.users_X : user.role => user.name... }
  input    = each.value
}
### merged tags
variable "tags_X" {
  type    = map(string)
  default = { size = 5, on = true }
}
variable "more_X" {
  type    = map(string)
  default = null
}
locals { layers_X = [{ a = "1" }, { a = "2", b = 3 }] }
resource "random_pet" "pet_X" { keepers = merge(var.tags_X, var.more_X, merge(local.layers_X...)) }
### objects of different shapes
locals {
  apps_X = {
    web = { port = 80, paths = ["/"] } # The front.
    job = { schedule = "daily" }
  }
}
resource "random_pet" "app_X" {
  for_each = local.apps_X
  prefix   = try(each.value.schedule, "port-${each.value.port}")
  keepers  = { for key, value in each.value : key => jsonencode(value) }
}
### a set variable
variable "zones_X" {
  type    = set(string)
  default = ["c", "a", "b", "a"]
}
resource "random_pet" "pet_X" { prefix = join("+", [for key, zone in var.zones_X : "${key}${zone}"]) }
### a product of lists
resource "random_id" "pair_X" {
  for_each    = { for pair in setproduct(["dev", "prod"], [1, 2]) : "${pair[0]}-${pair[1]}" => pair }
  byte_length = each.value[1]
}
### subnets
variable "network_X" { default = "10.8.0.0/16" }
resource "random_pet" "subnet_X" {
  count  = 6 / 2
  prefix = cidrsubnet(var.network_X, 4, count.index * 2)
}
### nulls
variable "name_X" {
  type    = string
  default = null
}
variable "size_X" {
  type    = number
  default = null
}
resource "random_pet" "pet_X" {
  prefix    = var.name_X
  length    = coalesce(var.size_X, 3)
  separator = var.name_X != null ? "_" : null
  keepers   = { json = jsonencode({ name = var.name_X, same = var.size_X == false }) }
}
### an output that is null
resource "random_pet" "bare_X" {}
resource "random_pet" "copy_X" { prefix = random_pet.bare_X.prefix }
### conversions
variable "length_X" { default = "3" }
variable "flag_X" { default = "true" }
variable "ratio_X" { default = 0.5 }
resource "random_string" "text_X" {
  length  = var.length_X
  special = var.flag_X
  keepers = { ratio = var.ratio_X * 4, flag = !var.flag_X, mixed = var.flag_X ? 1 : "two", big = 1024 * 1024 * 1024 * 8 }
}
### names that languages keep for themselves
variable "class_X" { default = "x" }
locals { lambda_X = "y" }
resource "random_pet" "import" { prefix = var.class_X }
resource "random_pet" "random" { prefix = local.lambda_X }
resource "random_pet" "tf" { prefix = upper(random_pet.random.id) }
resource "random_pet" "_1-st" { prefix = random_pet.import.id }
### keys with odd letters
resource "random_pet" "odd_X" { for_each = toset(["a b", "a.b", "a/b", "a\"]", "é", "$${x}", "1"]) }
### a value of the built-in provider
resource "terraform_data" "value_X" { input = "kept" }
resource "random_pet" "pet_X" { prefix = terraform_data.value_X.output }
### a literal secret
resource "random_pet" "pet_X" { keepers = { word = sensitive("literal-secret-value") } }
### a sensitive variable with a default
variable "token_X" {
  default   = "default-secret-value"
  sensitive = true
}
resource "random_id" "id_X" {
  byte_length = 2
  keepers     = { token = var.token_X, digest = md5(var.token_X), open = "plain" }
}
### a secret beside other values
resource "random_password" "word_X" { length = 16 }
locals { bundle_X = { name = "service", word = random_password.word_X.result } }
resource "random_id" "open_X" {
  byte_length = 1
  prefix      = local.bundle_X.name
}
resource "random_id" "mixed_X" {
  byte_length = 1
  keepers     = { for key, value in local.bundle_X : key => upper(value) }
}
resource "random_id" "next_X" {
  byte_length = 1
  keepers     = { name = random_id.mixed_X.keepers.name }
}
### a module that only computes
module "names_X" {
  source = "./naming"
  parts  = ["acme", "prod"]
}
resource "random_pet" "named_X" {
  for_each = module.names_X.each
  prefix   = module.names_X.joined
}
### a module called three ways
resource "random_pet" "owner_X" {}
module "few_X" {
  source = "./pets"
  owner  = random_pet.owner_X.id
}
module "many_X" {
  source = "./pets"
  count  = 2
  owner  = "number ${count.index}"
  pets   = { cat = { length = 1 }, dog = {} }
}
module "none_X" {
  source     = "./pets"
  owner      = "nobody"
  pets       = {}
  depends_on = [module.few_X]
}
output "names_X" { value = concat([module.few_X.names], module.many_X[*].names) }
output "whole_X" { value = module.few_X.all["fish"].id }
### nested modules
module "outer_X" {
  source   = "./wrapper"
  for_each = { a = 1, b = 2 }
  size     = each.value
  note     = null
}
output "outer_X" { value = module.outer_X }
### a module that counts what it is given
resource "random_pet" "a_X" { count = 2 }
module "pair_X" {
  source = "./pair"
  ids    = random_pet.a_X[*].id
  named  = { first = { id = random_pet.a_X[0].id }, second = { id = "plain", size = 2 } }
}
### modules that feed each other
module "left_X" {
  source = "./secret"
  word   = "first-secret-word"
}
module "right_X" {
  source = "./secret"
  word   = module.left_X.derived
}
