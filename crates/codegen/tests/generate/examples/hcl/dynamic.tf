variable "rules" {
  type = list(object({ port = number, sources = list(string) }))
  default = [
    { port = 80, sources = ["0.0.0.0/0"] },
    { port = 22, sources = [] },
  ]
}

locals {
  disks = { data = 100, logs = 20 }
  mixed = [{ size = 1, label = "a" }, { size = 2 }]
}

resource "acme_network" "main" {}

resource "acme_firewall" "web" {
  rule {
    port    = 443
    sources = [acme_network.main.gateway]
  }
  dynamic "rule" {
    for_each = var.rules
    content {
      port    = rule.value.port
      sources = rule.value.sources
      dynamic "log" {
        for_each = rule.value.port == 22 ? ["audit"] : []
        iterator = level
        content {
          level = level.value
        }
      }
    }
  }
}

resource "acme_server" "web" {
  network_id = acme_network.main.id
  dynamic "disk" {
    for_each = local.disks
    content {
      label = "${acme_network.main.id}-${disk.key}"
      size  = disk.value
    }
  }
}

resource "acme_server" "mixed" {
  network_id = acme_network.main.id
  dynamic "disk" {
    for_each = local.mixed
    content {
      size  = disk.value.size
      label = lookup(disk.value, "label", null)
    }
  }
}
