# Every routine task. DEVELOPMENT.md explains them.
PYTHON = $(shell tools/install python)/bin

.PHONY: example test lint e2e e2e-slow format fuzz

# The main job, offline, on examples/yandex.
example:
	cargo build
	cargo run --quiet --bin bridgegen -- -C examples/yandex build

test:
	cargo test

lint:
	cargo fmt --check
	cargo clippy --all-targets -- --deny warnings
	cargo clippy --no-default-features -- --deny warnings
	$(PYTHON)/ruff check .
	$(PYTHON)/ruff format --check .

format:
	cargo fmt
	$(PYTHON)/ruff format .
	cargo run --quiet --bin bridgegen -- config-schema > docs/bridgegen.schema.json

# Against the real tools, which install themselves on first use. `make e2e ONLY=e2e/sdk` runs a part.
e2e:
	cargo build
	$(PYTHON)/pytest --numprocesses 2 --dist loadfile -m 'not slow' $(or $(ONLY),e2e)

e2e-slow:
	cargo build
	$(PYTHON)/pytest -m slow $(or $(ONLY),e2e)

# Each decoder in turn, with new seeds until its time is up.
fuzz:
	tools/fuzz $(or $(FUZZ_SECONDS),600) $(ONLY)

-include tools/*.mk
