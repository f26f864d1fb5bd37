terraform {
  required_version = ">= 1.0"
}

provider "acme" {
  region = "north"
}

provider "acme" {
  alias   = "far"
  region  = "south"
  retries = 3
  proxy {
    url = "http://proxy.example.com"
  }
}

data "acme_zones" "far" {
  provider = acme.far
}

resource "acme_network" "default" {
  provider = acme.far
  zones    = data.acme_zones.far.names
  lifecycle {
    ignore_changes = all
  }
}

resource "acme_server" "web" {
  network_id = "n-1"
  depends_on = [acme_network.default]

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = [user_data, boot[0].image, disk[1].size, labels["team_name"]]
  }
  timeouts {
    create = "1h30m"
    delete = "45s"
  }
}
