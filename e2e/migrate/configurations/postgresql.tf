### a role with a generated password
resource "random_password" "word_X" { length = 20 }
resource "postgresql_role" "app_X" {
  name     = "app_X"
  login    = true
  password = random_password.word_X.result
}
### a role with a literal password
resource "postgresql_role" "app_X" {
  name             = "app_X"
  password         = "literal-role-password"
  connection_limit = 5
  search_path      = ["public", "other"]
}
### a password from a variable that is not marked
variable "password_X" { default = "unmarked-password" }
resource "postgresql_role" "app_X" {
  name     = "app_X"
  password = var.password_X
}
### a password in a local
locals { password_X = "password-in-a-local" }
resource "postgresql_role" "app_X" {
  name     = "app_X"
  password = trimspace(local.password_X)
}
### a database with an owner
resource "postgresql_role" "owner_X" { name = "owner_X" }
resource "postgresql_database" "db_X" {
  name  = "db_X"
  owner = postgresql_role.owner_X.name
}
### schemas with grants
locals { schemas_X = { sales = ["USAGE"], stock = ["USAGE", "CREATE"] } }
resource "postgresql_role" "user_X" { name = "user_X" }
resource "postgresql_schema" "all_X" {
  for_each = local.schemas_X
  name     = "${each.key}_X"
}
resource "postgresql_grant" "all_X" {
  for_each    = postgresql_schema.all_X
  database    = each.value.database
  schema      = each.value.name
  role        = postgresql_role.user_X.name
  object_type = "schema"
  privileges  = local.schemas_X[each.key]
}
### memberships
resource "postgresql_role" "group_X" {
  count = 2
  name  = "group_X_${count.index}"
}
resource "postgresql_role" "member_X" {
  name  = "member_X"
  roles = postgresql_role.group_X[*].name
}
### a granted role, ignored on the role itself
resource "postgresql_role" "group_X" { name = "group_X" }
resource "postgresql_role" "member_X" {
  name = "member_X"
  lifecycle { ignore_changes = [roles] }
}
resource "postgresql_grant_role" "join_X" {
  role       = postgresql_role.member_X.name
  grant_role = postgresql_role.group_X.name
}
### default privileges
resource "postgresql_role" "reader_X" { name = "reader_X" }
resource "postgresql_default_privileges" "read_X" {
  database    = "postgres"
  role        = postgresql_role.reader_X.name
  owner       = "admin"
  object_type = "table"
  privileges  = ["SELECT"]
}
### a function with dynamic and plain blocks
variable "arguments_X" { default = ["a", "b"] }
resource "postgresql_function" "add_X" {
  name     = "add_X"
  returns  = "integer"
  language = "plpgsql"
  dynamic "arg" {
    for_each = var.arguments_X
    content {
      name = "${arg.value}${arg.key}"
      type = "integer"
    }
  }
  arg {
    name = "last"
    type = "integer"
  }
  body = "BEGIN RETURN ${join(" + ", formatlist("%s%d", var.arguments_X, range(length(var.arguments_X))))}; END;"
}
### one for each that a data source finds
data "postgresql_schemas" "found_X" {
  database          = "postgres"
  like_any_patterns = ["pub%"]
}
resource "random_pet" "schema_X" { for_each = data.postgresql_schemas.found_X.schemas }
### an extension
resource "postgresql_database" "db_X" { name = "db_X" }
resource "postgresql_extension" "text_X" {
  name     = "citext"
  database = postgresql_database.db_X.name
}
### an ephemeral password
ephemeral "random_password" "word_X" { length = 20 }
resource "postgresql_role" "app_X" {
  name                = "app_X"
  password_wo         = "${ephemeral.random_password.word_X.result}-suffix"
  password_wo_version = "1"
  lifecycle { ignore_changes = [password_wo] }
}
### a write-only password from an ephemeral variable
variable "password_X" {
  default   = "ephemeral-variable-value"
  ephemeral = true
}
resource "postgresql_role" "app_X" {
  name                = "app_X"
  password_wo         = var.password_X
  password_wo_version = "1"
}
