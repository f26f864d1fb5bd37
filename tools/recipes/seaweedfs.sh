# An S3 server, as env/bin/weed.
conda seaweedfs
