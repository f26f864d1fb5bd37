resource "acme_network" "a" {
  mtu = 1500
}

resource "acme_server" "a" {
  network_id = acme_network.a.description
  zone       = acme_network.a.description
  cores      = acme_network.a.mtu
  cpu_ratio  = acme_network.a.mtu / 3000
  public     = acme_network.a.shared
  user_data  = "${acme_network.a.mtu} ${acme_network.a.shared} ${acme_network.a.labels.team} ${acme_network.a.routers[0].weight}"
  password   = upper("${acme_network.a.id}-${acme_network.a.gateway}")
  keys       = [acme_network.a.id, "x"]
  tags       = acme_network.a.zones
  labels     = acme_network.a.labels
  lambda     = acme_network.a.cidr != null ? acme_network.a.cidr : "none"
  resources {
    memory = acme_network.a.mtu
  }
}

data "acme_image" "a" {
  family     = acme_server.a.boot.0.snapshot.0.every
  depends_on = [acme_network.a]
  filter {
    key    = acme_server.a.id
    values = acme_network.a.routers[*].address
  }
}

resource "acme_server" "b" {
  network_id = local.network
  cores      = acme_server.a.resources[0].memory
  boot       = acme_server.a.boot
  disk       = acme_server.a.disk
  tags       = concat(data.acme_image.a.resources, [local.network])
  labels     = merge(acme_network.a.labels, { server = acme_server.a.id })
  zone       = try(acme_server.a.disk[0].label, "none")
  lambda     = join(",", [local.network, acme_server.a.address])
  user_data  = jsonencode({ id = local.network, sizes = acme_server.a.disk[*].size, none = null })
}

locals {
  network = acme_network.a.id
}

output "whole" {
  value = data.acme_image.a
}
output "server" {
  value = acme_server.a
}
output "mixed" {
  value = { id = acme_server.a.id, cores = 2, list = [acme_server.b.id, "x"] }
}
output "password" {
  value     = acme_server.a.password
  sensitive = true
}
output "disks" {
  value     = acme_server.a.disk
  sensitive = true
}
output "weights" {
  value = { for router in acme_network.a.routers : router.address => router.weight if router.weight > 0 }
}
output "memory" {
  value = acme_server.a.resources[*].memory
}
