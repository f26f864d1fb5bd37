locals {
  settings = jsondecode(file("settings.json"))
}

resource "acme_server" "web" {
  network_id = local.settings.network
  cores      = local.settings.sizes[0]
  tags       = local.settings.tags
  user_data  = filebase64sha256("init.sh")
}
