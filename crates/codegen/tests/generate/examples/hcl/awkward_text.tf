# type: a comment that mypy would obey
# A comment that ends early */ and one with a backslash \
resource "acme_network" "class" {
  name        = "quote \" backslash \\ tick ` tab \t зона $${no} %%{no} {braces} 100% $$"
  description = <<-TEXT
    First line, with """ and ` and \ in it.
      $${not} interpolated
  TEXT
  labels = {
    "a b"       = "yes"
    "__proto__" = "1.10"
    (var.key)   = ""
  }
}

resource "acme_network" "acme" {
  name        = "{${acme_network.class.id}} 5% ${"$"}${acme_network.class.name}"
  description = <<TEXT
id: "${acme_network.class.id}"
key: {${var.key}}
TEXT
}

resource "acme_network" "config" {
  description = <<-TEXT
    ${var.key} starts
      and ${var.key} ends
  TEXT
}

resource "acme_network" "_1st-один" {}

output "class" {
  value = acme_network.acme.id
}
