### keys from a map
variable "settings_X" { default = { "db/host" = "db.internal", "db/port" = "5432" } }
resource "consul_keys" "settings_X" {
  dynamic "key" {
    for_each = var.settings_X
    content {
      path   = "X/${key.key}"
      value  = key.value
      delete = true
    }
  }
}
### a prefix with outputs
resource "random_pet" "name_X" {}
resource "consul_key_prefix" "app_X" {
  path_prefix = "X/app/"
  subkeys     = { name = random_pet.name_X.id, replicas = 3 }
}
### a node with a service and checks
resource "consul_node" "host_X" {
  name    = "host-X"
  address = cidrhost("127.0.0.0/24", 9)
}
resource "consul_service" "web_X" {
  name = "web-X"
  node = consul_node.host_X.name
  port = 8080
  tags = sort(["b", "a"])
}
### a config entry
resource "consul_config_entry" "defaults_X" {
  name        = "svc-X"
  kind        = "service-defaults"
  config_json = jsonencode({ Protocol = "http", Expose = {}, MeshGateway = {} })
}
### settings of the cluster
resource "consul_autopilot_config" "cluster_X" {
  cleanup_dead_servers = false
  max_trailing_logs    = pow(2, 9)
}
### the agent's own data
data "consul_agent_config" "agent_X" {}
data "consul_datacenters" "all_X" {}
resource "consul_keys" "where_X" {
  count      = length(data.consul_datacenters.all_X.datacenters)
  datacenter = data.consul_datacenters.all_X.datacenters[count.index]
  key {
    path  = "X/agent"
    value = data.consul_agent_config.agent_X.node_name
  }
}
### blocks from an output
resource "random_shuffle" "order_X" { input = ["a", "b"] }
resource "consul_key_prefix" "order_X" {
  path_prefix = "X/order/"
  dynamic "subkey" {
    for_each = random_shuffle.order_X.result
    content {
      path  = subkey.value
      value = subkey.key
    }
  }
}
### blocks that nothing converts
resource "consul_keys" "packed_X" {
  for_each = toset(["a", "b"])
  key {
    path  = "X/${each.key}"
    value = textencodebase64(each.key, "UTF-16LE")
  }
}
### a key that is read
resource "consul_keys" "written_X" {
  key {
    path  = "X/color"
    value = "green"
  }
}
data "consul_keys" "read_X" {
  key {
    name    = "color"
    path    = one(consul_keys.written_X.key).path
    default = "none"
  }
}
output "color_X" { value = data.consul_keys.read_X.var.color }
