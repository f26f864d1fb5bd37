# A network, and a server in it.
resource "acme_server" "web" {
  name       = "web-${acme_network.main.name}"
  network_id = acme_network.main.id
  cores      = "2" # HCL takes this for a number
  tags       = [acme_network.main.gateway, "web"]

  boot {
    image = data.acme_image.ubuntu.id
    size  = data.acme_image.ubuntu.size
  }
  disk {
    size = 100
  }
  disk {
    size  = 200
    label = var.disk_label
  }
}

resource "acme_network" "main" {
  labels = {
    team_name = "web"
  }
}

data "acme_image" "ubuntu" {
  family = "ubuntu"
}

output "boot_disk" {
  value = acme_server.web.boot[0].disk_id
}
