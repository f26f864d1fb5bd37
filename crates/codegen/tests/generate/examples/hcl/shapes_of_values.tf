variable "flag" {
  default = true
}
variable "names" {
  default = ["a", "b"]
}
variable "groups" {
  default = { admins = ["ann"], guests = [] }
}

locals {
  stage  = "test"
  empty  = []
  routes = [{ port = 80, open = true }, { port = 22, open = false }]
  zones  = var.flag ? data.acme_zones.all.names : ["north"]
}

data "acme_zones" "all" {}

resource "acme_network" "main" {
  count       = var.flag && local.stage != "live" ? 1 : 0
  description = "${basename("a/b.txt")} at ${timestamp()}"
  shared      = alltrue([for route in local.routes : route.open])
  zones       = coalescelist(local.empty, reverse(var.names))
  labels      = { for group, members in var.groups : group => join(",", members) }
}

resource "acme_server" "web" {
  network_id = length(acme_network.main) > 0 ? acme_network.main[0].id : "default"
  name       = one(acme_network.main[*].name)
  zone       = element(local.zones, 1)
  tags       = concat(var.names, [acme_network.main[0].gateway], acme_network.main[*].id)
  keys       = flatten([var.names, "c", values(var.groups)])
  labels     = merge({ stage = local.stage, count = 2 }, var.flag ? { flag = true } : {})
  cores      = { test = 1, live = 8 }[local.stage]
  public     = contains(["north", "south"], local.zones[0])
  lambda     = lookup(acme_network.main[0].labels, "team", "none")

  dynamic "resources" {
    for_each = [for route in local.routes : route.port if route.open]
    content {
      memory = resources.value
    }
  }
}

resource "acme_policy" "groups" {
  groups   = var.groups
  document = { routes = local.routes, zone = var.flag ? acme_server.web.zone : "none" }
}
