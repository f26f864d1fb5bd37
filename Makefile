# Every routine task. DEVELOPMENT.md explains them.
PYTHON = $(shell tools/install python)/bin
BRIDGEGEN_CORPUS ?= $(abspath ../shared)
DEBUG = $(or $(CARGO_TARGET_DIR),target)/debug
PYTEST = $(PYTHON)/pytest --numprocesses 2 --dist loadfile

.PHONY: example test lint vet e2e-programs e2e e2e-corpus e2e-corpus-if-present e2e-slow format fuzz

# The schema, the SDKs and the reference site, with no network. A plugin needs a real provider, as in examples/tls.
example:
	cargo build
	$(DEBUG)/bridgegen -C examples/offline tfgen
	$(DEBUG)/bridgegen -C examples/offline build-sdks
	$(DEBUG)/bridgegen --quiet -C examples/offline docs
	@echo 'Open examples/offline/docs/site/index.html, and look through examples/offline/sdk.'
	@echo 'To go on to `pulumi up`, with no cloud account, follow examples/tls/README.md.'

test:
	cargo test

lint:
	cargo fmt --all --check
	cargo clippy --all-targets -- --deny warnings
	$(PYTHON)/ruff check .
	$(PYTHON)/ruff format --check .

format:
	cargo fmt --all
	$(PYTHON)/ruff format .
	cargo run --quiet --bin bridgegen -- config-schema > docs/bridgegen.schema.json

# Both programs, and the plugin once more with libc linked in, since `publish` refuses any other.
e2e-programs:
	cargo rustc --bin bridgegen-provider -- -C target-feature=+crt-static
	cp $(DEBUG)/bridgegen-provider $(DEBUG)/bridgegen-provider-static
	cargo build

# Against the real tools, which install themselves on first use. `make e2e ONLY=e2e/sdk` runs a part.
e2e: e2e-programs
	BRIDGEGEN_CORPUS= $(PYTEST) -m 'not slow and not corpus' $(or $(ONLY),e2e)

# On other people's exports, docs and schemas, which are not in this repository.
e2e-corpus: e2e-programs
	BRIDGEGEN_CORPUS='$(BRIDGEGEN_CORPUS)' $(PYTEST) -m 'corpus and not slow' $(or $(ONLY),e2e)

e2e-corpus-if-present: $(if $(wildcard $(BRIDGEGEN_CORPUS)/corpus),e2e-corpus)
	@test -d '$(BRIDGEGEN_CORPUS)/corpus' || echo 'There is no corpus in $(BRIDGEGEN_CORPUS), so its tests were NOT run.'

e2e-slow: e2e-programs
	$(PYTHON)/pytest -m slow $(or $(ONLY),e2e)

# Each decoder in turn, with new seeds until its time is up.
fuzz:
	tools/fuzz $(or $(FUZZ_SECONDS),600) $(ONLY)

-include tools/*.mk
