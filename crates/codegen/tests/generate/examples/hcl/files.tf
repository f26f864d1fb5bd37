resource "acme_server" "web" {
  network_id = "n-1"
  user_data  = base64encode(file("${path.module}/init.sh"))
  keys       = [file("~/.ssh/id_ed25519.pub")]
  lambda     = "key: ${file("key.txt")}"
}
