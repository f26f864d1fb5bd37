# OpenTofu as env/bin/tofu, and real providers in the filesystem mirror env/plugins.
conda opentofu terraform-provider-{random=3.9.0,local=2.9.0,tls=4.3.0,time=0.14.0,postgresql=1.26.0,restapi=3.0.0}
