# The "before" of an upgrade, in the filesystem mirror env/plugins.
conda terraform-provider-{random,tls}=3.1.0
