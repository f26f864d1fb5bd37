variable "range" {
  default = "10.0.0.0/16"
}

resource "acme_network" "part" {
  count       = 2
  cidr        = cidrsubnet(var.range, 8, count.index)
  description = cidrhost(var.range, 5)
}
