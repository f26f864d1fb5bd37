# Vault and Consul under env/bin, and their providers in the filesystem mirror env/plugins.
conda vault=2.0.1 consul=1.7.3 terraform-provider-{vault=5.9.0,consul=2.23.0}
