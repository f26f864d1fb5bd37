# qemu-aarch64, which runs a linux-arm64 program on another processor.
command -v qemu-aarch64 || debian qemu-user
