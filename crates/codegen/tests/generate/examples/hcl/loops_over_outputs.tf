data "acme_zones" "all" {}

data "acme_image" "base" {
  filter {
    key    = "family"
    values = ["ubuntu"]
  }
}

data "acme_network" "shared" {
  name = "shared"
}

resource "acme_network" "main" {
  mtu = 2
}

resource "acme_server" "zonal" {
  for_each   = toset(data.acme_zones.all.names)
  zone       = each.value
  network_id = "${upper(acme_network.main.gateway)}-${each.key}"
  user_data  = upper("${acme_network.main.gateway}-${each.key}")
}

resource "acme_server" "sized" {
  count      = data.acme_image.base.size
  network_id = acme_network.main.routers[count.index].address
  tags       = data.acme_zones.all.names
}

resource "acme_firewall" "open" {
  count = acme_network.main.mtu
  rule {
    port = 22
  }
  dynamic "rule" {
    for_each = [for port in data.acme_network.shared.ports : port if port.open]
    content {
      port     = rule.value.number
      protocol = rule.key == 0 ? "tcp" : null
      sources  = [acme_network.main.gateway]
      log {
        level = "info"
      }
    }
  }
}
