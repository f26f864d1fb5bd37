resource "other_subnet" "main" {
  anything = true
}

resource "acme_server" "web" {
  ...

  zone = other_subnet.main.zone
  tags = module.shared.tags
  keys = other_key.all[*].id
}
