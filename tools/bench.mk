.PHONY: bench lint-bench
lint: lint-bench

# Side by side with Pulumi's own tools. `make bench ONLY=aws` runs the slow comparison.
bench:
	cargo build --release --package bridgegen
	BRIDGEGEN_BINARIES=$(abspath $(or $(CARGO_TARGET_DIR),target))/release PYTHONPATH=e2e $(PYTHON)/python bench/main.py $(ONLY)

lint-bench:
	gofmt -d bench | diff /dev/null -
	MYPYPATH=e2e $(PYTHON)/mypy --strict --allow-untyped-calls --follow-imports=silent --ignore-missing-imports bench
