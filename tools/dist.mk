# bridgegen's own release archive, with the plugin runtime for every platform inside.
# Needs cargo-zigbuild and Rust's targets: see docs/packaging.md.
DIST_PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

.PHONY: dist
dist:
	tools/dist $(DIST_PLATFORMS)
