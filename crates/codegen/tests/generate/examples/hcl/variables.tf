variable "zone" {
  description = "Where the server runs."
  type        = string
  default     = "north"
}
variable "cores" {
  type = number
}
variable "ratio" {
  default = 0.5
}
variable "public" {
  type    = bool
  default = false
}
variable "password" {
  type      = string
  sensitive = true
}
variable "tags" {
  type    = list(string)
  default = ["a", "b"]
}
variable "labels" {
  type    = map(string)
  default = {}
}
variable "unused" {}
variable "boot" {
  type    = object({ image = string, size = number })
  default = { image = "ubuntu", size = 10 }
}

locals {
  prefix = "shop"
  name   = "${local.prefix}-${var.zone}"
}

resource "acme_server" "web" {
  name       = local.name
  network_id = acme_network.undeclared.id
  zone       = var.zone
  cores      = var.cores
  cpu_ratio  = var.ratio
  public     = var.public
  password   = var.password
  tags       = var.tags
  labels     = var.labels
  boot {
    image = var.boot.image
    size  = var.boot.size
  }
}
