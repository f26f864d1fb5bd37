### a template with loops and conditions
resource "random_pet" "host_X" { count = 2 }
resource "local_file" "hosts_X" {
  filename = "${path.module}/out/X/hosts"
  content  = templatefile("${path.module}/notes/hosts.tftpl", { hosts = random_pet.host_X[*].id, port = 8080, secure = true })
}
### a file that is read
resource "local_file" "copy_X" {
  filename = "${path.root}/out/X/copy"
  content  = upper(file("${path.module}/notes/motd.txt"))
}
### a set of files
resource "local_file" "copy_X" {
  for_each       = fileset("${path.module}/notes", "*.txt")
  filename       = "out/X/${each.value}"
  content_base64 = filebase64("${path.module}/notes/${each.key}")
}
### a data source with a relative path
data "local_file" "motd_X" { filename = "${path.module}/notes/motd.txt" }
resource "random_pet" "line_X" {
  for_each = toset(compact(split("\n", data.local_file.motd_X.content)))
  prefix   = each.key
}
### settings from YAML
locals {
  # Read once.
  settings_X = yamldecode(file("${path.module}/notes/teams.yaml"))
  members_X = flatten([
    for team, it in local.settings_X.teams : [
      for member in try(it.members, []) : { team = team, name = member, size = lookup(it, "size", 1) }
    ]
  ])
}
resource "random_pet" "member_X" {
  for_each = { for it in local.members_X : "${it.team}/${it.name}" => it }
  length   = each.value.size
  prefix   = each.value.name
}
### heredocs
variable "zones_X" { default = { north = 1, south = 2.5 } }
resource "local_file" "report_X" {
  filename = "out/X/report"
  content  = <<-EOT
    Zones: `${length(var.zones_X)}` \n "quoted" $${literal} {braces}
    %{for name, weight in var.zones_X~}
      ${name} = ${weight}%{if weight > 2} (heavy)%{endif}
    %{endfor~}
  EOT
}
### JSON and YAML of outputs
resource "random_integer" "port_X" {
  min = 1024
  max = 2048
}
locals { service_X = { name = "a<b>", port = random_integer.port_X.result, tags = ["x", 1, true, null], extra = {} } }
resource "local_file" "json_X" {
  filename = "out/X/${local.service_X.name == "" ? "none" : "service"}.json"
  content  = jsonencode(local.service_X)
}
resource "local_file" "yaml_X" {
  filename = "out/X/service.yaml"
  content  = yamlencode(merge(local.service_X, { port = local.service_X.port + 1 }))
}
### a sensitive file
resource "random_password" "word_X" { length = 20 }
resource "local_sensitive_file" "word_X" {
  filename = "out/X/word"
  content  = "password=${random_password.word_X.result}"
}
### an absolute path
resource "local_file" "where_X" {
  filename = abspath("out/X/where")
  content  = "here"
}
### rows of CSV
locals { rows_X = csvdecode("name,size\nsmall,1\nlarge,3\n") }
resource "local_file" "row_X" {
  count    = length(local.rows_X)
  filename = format("out/X/%02d-%s", count.index + 1, local.rows_X[count.index].name)
  content  = join("", [for i in range(local.rows_X[count.index].size) : "#"])
}
### a whole resource as data
resource "random_pet" "pet_X" {}
resource "local_file" "dump_X" {
  filename = "out/X/dump"
  content  = jsonencode(random_pet.pet_X)
}
### the workspace
resource "local_file" "space_X" {
  filename = "out/X/${terraform.workspace}"
  content  = filesha256("${path.module}/notes/motd.txt")
}
