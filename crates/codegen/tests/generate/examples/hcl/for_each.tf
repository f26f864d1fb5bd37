locals {
  networks = {
    front = { cidr = "10.0.0.0/16", mtu = 1500 }
    back  = { cidr = "10.1.0.0/16", mtu = 9000 }
  }
}

resource "acme_network" "all" {
  for_each = local.networks
  name     = each.key
  cidr     = each.value.cidr
  mtu      = each.value.mtu
}

resource "acme_server" "gateway" {
  for_each   = acme_network.all
  name       = "${each.key}-gateway"
  network_id = each.value.id
}

data "acme_image" "all" {
  for_each = toset(["ubuntu", "debian"])
  family   = each.key
}

resource "acme_server" "single" {
  network_id = acme_network.all["front"].id
  depends_on = [acme_server.gateway]
  boot {
    image = data.acme_image.all["debian"].id
  }
}

output "gateways" {
  value = { for name, server in acme_server.gateway : name => server.address }
}
