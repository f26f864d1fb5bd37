variable "parts" { type = list(string) }
variable "separator" { default = "-" }
output "joined" { value = join(var.separator, var.parts) }
output "each" { value = toset(var.parts) }
