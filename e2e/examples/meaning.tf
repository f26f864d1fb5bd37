# Every output must be the same under OpenTofu and in each converted program.
variable "words" {
  type    = list(string)
  default = ["pear", "Apple", "", "pear", "fig"]
}
variable "sizes" {
  type    = map(number)
  default = { small = 1, large = 10, medium = 5 }
}
variable "users" {
  type = list(object({ user_name = string, admin = bool, groups = list(string) }))
  default = [
    { user_name = "ann", admin = true, groups = ["a", "b"] },
    { user_name = "bob", admin = false, groups = ["c"] },
  ]
}
variable "text" {
  default = " Hello, мир \n"
}
variable "number" {
  default = 7
}
variable "missing" {
  type    = string
  default = null
}

locals {
  name  = trimspace(var.text)
  stage = "test"
}

resource "random_integer" "fixed" {
  count   = 3
  min     = count.index * 10
  max     = count.index * 10
  keepers = { position = count.index, stage = local.stage }
}

resource "random_shuffle" "sized" {
  for_each = var.sizes
  input    = [upper("${each.key}-${each.value + random_integer.fixed[1].result}")]
}

resource "random_id" "skipped" {
  count       = var.number > 100 ? 1 : 0
  byte_length = 1
}

output "text" {
  value = [
    upper(local.name), lower(local.name), chomp(var.text), replace(local.name, "l", "$&"), substr(local.name, 7, 20),
    trimprefix(local.name, "Hello"), trimsuffix(local.name, "мир"), trimsuffix(local.name, "no"), urlencode(local.name),
    format("%s=%03d %q 100%%", local.stage, var.number, "q"), join("+", split(", ", local.name)),
    "${var.number / 2} ${var.number * 2 / 2} ${var.number > 3} ${length(local.name)}", coalesce(var.missing, "", "last"),
  ]
}
output "encodings" {
  value = [
    base64encode(local.name), base64decode(base64encode(local.name)), md5(local.name), sha1(local.name),
    sha256(local.name), base64sha512(local.name),
  ]
}
output "numbers" {
  value = [
    var.number % 4, -var.number + 2 * (var.number - 1), var.number - (3 - var.number), ceil(var.number / 2),
    floor(var.number / 2), abs(1 - var.number), max(1, var.number, 3), min(var.number, 3), tonumber("4") + var.number,
    lookup(var.sizes, "huge", 99), lookup(var.sizes, "large", 99), try(var.sizes["huge"], 0), length(var.sizes),
  ]
}
output "tests" {
  value = [
    contains(var.words, "fig"), startswith(local.name, "He"), endswith(local.name, "He"), strcontains(local.name, ","),
    local.stage == "live", !(var.number > 3 && var.number < 5) || var.number == 0, var.missing == null,
  ]
}
output "lists" {
  value = {
    sorted    = sort(var.words)
    distinct  = distinct(var.words)
    compact   = compact(var.words)
    set       = [for word in toset(var.words) : "<${word}>"]
    sliced    = slice(var.words, 1, 4)
    joined    = concat(var.words, ["z"], keys(var.sizes))
    flat      = flatten([for user in var.users : [for group in user.groups : "${user.user_name}/${group}"]])
    splat     = var.users[*].user_name
    positions = [for position, word in var.words : "${position}:${word}" if word != ""]
    entries   = [for size, amount in var.sizes : "${size}=${amount}"]
    range     = [for step in range(5, var.number) : tostring(step)]
    formatted = formatlist("%s-%s", keys(var.sizes), local.stage)
    wrapped   = [element(var.words, var.number + 2), var.words[1]]
  }
}
output "maps" {
  value = {
    merged  = merge(var.sizes, { large = 11, tiny = 0 })
    doubled = { for size, amount in var.sizes : upper(size) => amount * 2 if amount > 1 }
    zipped  = zipmap(keys(var.sizes), values(var.sizes))
  }
}
output "heredoc" {
  value = <<-TEXT
    Users of "${local.stage}":
    %{for user in var.users~}
      ${user.user_name}%{if user.admin} (admin)%{else} \o/%{endif}
    %{endfor~}
    $${end} `here`
  TEXT
}
output "indented" {
  value = <<-TEXT
      ${local.stage}  first

    ${local.stage}      second
      third
  TEXT
}
output "json" {
  value = jsonencode({ name = local.name, result = random_integer.fixed[2].result, list = [1, true, null], users = var.users })
}
output "results" {
  value = join(",", [for integer in random_integer.fixed : "${integer.result}@${integer.keepers.position}"])
}
output "shuffled" {
  value = join(",", [for size, shuffle in random_shuffle.sized : "${size}:${shuffle.result[0]}"])
}
output "guarded" {
  value = "id ${var.number > 100 ? random_id.skipped[0].hex : "none"}"
}
output "sum" {
  value = random_integer.fixed[1].result + random_integer.fixed[2].result > 25 ? "large" : "small"
}
