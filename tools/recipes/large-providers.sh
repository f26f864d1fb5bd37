# For the benchmark, in the filesystem mirror env/plugins. They are only ever asked for their schemas.
conda terraform-provider-{aws=6.46.0,vault=5.9.0}
