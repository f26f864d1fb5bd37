variable "name" {}

resource "acme_server" "web" {
  network_id = trimsuffix(trimprefix(var.name, "net-"), "-old")
  tags       = [for number in range(1, length(var.name)) : coalesce(coalesce(var.name, "a"), "tag-${number}")]
}
