resource "acme_network" "main" {
  name        = provider::acme::slug("Main", "Network")
  description = upper(provider::acme::slug("x"))
}
