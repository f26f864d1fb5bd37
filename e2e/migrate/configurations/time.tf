### a fixed time
resource "time_static" "now_X" {}
resource "random_pet" "pet_X" { prefix = formatdate("YYYY-MM", timeadd(time_static.now_X.rfc3339, "720h")) }
### an offset
resource "time_offset" "later_X" { offset_days = 7 }
output "week_X" { value = "${time_offset.later_X.year}-${time_offset.later_X.month} ${time_offset.later_X.unix}" }
### a rotation that replaces
resource "time_rotating" "monthly_X" { rotation_days = 30 }
resource "random_password" "word_X" {
  length = 12
  lifecycle { replace_triggered_by = [time_rotating.monthly_X.rfc3339] }
}
### a wait between resources
resource "random_pet" "first_X" { count = 2 }
resource "time_sleep" "wait_X" {
  create_duration = "1ms"
  depends_on      = [random_pet.first_X]
}
resource "random_pet" "second_X" { depends_on = [time_sleep.wait_X] }
### the present time, ignored
resource "time_static" "stamp_X" {
  triggers = { made = timestamp(), id = uuid() }
  lifecycle { ignore_changes = [triggers] }
}
### one ignored key
resource "time_static" "stamp_X" {
  triggers = { made = timestamp(), kind = "fixed" }
  lifecycle { ignore_changes = [triggers["made"]] }
}
### everything ignored, and protected
resource "time_offset" "pinned_X" {
  base_rfc3339 = timestamp()
  offset_hours = 1
  lifecycle {
    ignore_changes        = all
    prevent_destroy       = true
    create_before_destroy = true
  }
}
### a function of the provider
output "day_X" { value = provider::time::rfc3339_parse("2024-03-01T10:00:00Z").year_day }
### more outputs than fit a tuple
resource "time_static" "now_X" {}
resource "random_pet" "pet_X" {
  prefix = md5(join("-", [
    time_static.now_X.year, time_static.now_X.month, time_static.now_X.day, time_static.now_X.hour, time_static.now_X.minute,
    time_static.now_X.second, time_static.now_X.unix, time_static.now_X.rfc3339, time_static.now_X.id,
  ]))
}
### checks, which have no counterpart
variable "days_X" {
  type    = number
  default = 3
  validation {
    condition     = var.days_X > 0
    error_message = "Too few."
  }
}
resource "time_offset" "later_X" {
  offset_days = -var.days_X % 2
  lifecycle {
    postcondition {
      condition     = self.year > 2000
      error_message = "Too early."
    }
  }
  provisioner "local-exec" { command = "true" }
}
