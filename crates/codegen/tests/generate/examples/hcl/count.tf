variable "servers" {
  default = 2
}
variable "guarded" {
  default = true
}

locals {
  zones = ["north", "south"]
}

resource "acme_network" "zone" {
  count = length(local.zones)
  cidr  = "10.${count.index}.0.0/16"
}

resource "acme_server" "web" {
  count      = var.servers
  name       = format("web-%02d", count.index + 1)
  zone       = element(local.zones, count.index)
  network_id = acme_network.zone[count.index % 2].id
}

resource "acme_firewall" "guard" {
  count      = var.guarded ? 1 : 0
  targets    = acme_server.web[*].address
  depends_on = [acme_network.zone]
}

output "addresses" {
  value = join(",", acme_server.web.*.address)
}
