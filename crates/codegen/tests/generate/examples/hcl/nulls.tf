variable "label" {
  type    = string
  default = null
}
variable "cores" {
  type    = number
  default = null
}
variable "large" {
  default = true
}
variable "token" {
  default   = "none"
  sensitive = true
}

resource "acme_network" "main" {}

resource "acme_server" "web" {
  network_id = var.large ? acme_network.main.id : "default"
  name       = var.label
  zone       = var.large ? "north" : null
  lambda     = coalesce(var.label, "plain")
  cores      = var.cores
  cpu_ratio  = var.large ? null : 1
  public     = var.cores == null || var.cores > 2
  password   = var.token
  tags       = var.large ? [acme_network.main.id] : []
  keys       = var.large ? ["a"] : null
  labels     = var.large ? { size = "large" } : {}
  user_data  = null

  dynamic "boot" {
    for_each = var.large ? [1] : []
    content {
      image = acme_network.main.id
    }
  }
}
