resource "acme_network" "main" {}

locals {
  owner = { email = "ops@example.com", phone = "1" }
}

resource "acme_policy" "written" {
  document = {
    snake_case = [1, "two", { three = true }]
    network    = acme_network.main.id
    nothing    = null
  }
  grid   = [[1, 2], []]
  groups = { admins = ["ann", acme_network.main.id] }
  pair   = ["a", 1]
  level  = "high"
  owner  = local.owner
  members = {
    ann = { role = "admin", quota = 3 }
    bob = { role = acme_network.main.id }
  }
  stage "first" {
    delay = 5
  }
}

resource "acme_policy" "copied" {
  document = "text"
  grid     = acme_policy.written.grid
  groups   = acme_policy.written.groups
  members  = { for name in ["ann", "bob"] : name => { role = name } }
  owner    = { email = acme_policy.written.members["ann"].role }
}
