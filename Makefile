# A thin front for CMake. Each target first installs the system packages that it lacks.
DATA ?= ../shared/data
BUILD ?= build
WERROR ?= OFF

configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING -DFOEWIT_PROGRAMS=ON \
	-DFOEWIT_WERROR=$(WERROR) -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
compile = cmake --build $(BUILD) --target

.PHONY: all library run test bench conformance web test-web sanitize lint determinism windows \
	fuzz soak test-packages package clean

all:
	@scripts/need programs
	@$(configure)
	@$(compile) products

library:
	cmake -S . -B $(BUILD)/library
	cmake --build $(BUILD)/library --config Release

run: all
	@scripts/run $(BUILD)

test:
	@scripts/need programs tests
	@$(configure) -DFOEWIT_TESTS=ON
	@$(compile) products tests/all examples/all
	ctest --test-dir $(BUILD) --output-on-failure --parallel 2

bench:
	@scripts/need programs peers
	@$(configure) -DFOEWIT_PEERS=ON
	@$(compile) products bench/all
	@for program in $(BUILD)/bench/bench_*; do $$program "$(DATA)" || exit; done
	@python3 bench/python_batches.py $(BUILD)/libfoewit.so

conformance:
	@scripts/need programs peers
	@$(configure) -DFOEWIT_PEERS=ON
	@$(compile) products tests/conformance/all
	@for program in $(BUILD)/tests/conformance/check_*; do $$program "$(DATA)" || exit; done

web: all
	@scripts/need wasm
	@scripts/portable $(BUILD) wasm32 site --toolchain cmake/toolchains/wasm32.cmake
	@echo "The site is in $(BUILD)/wasm32/site. Serve that folder, for instance with:"
	@echo "  python3 -m http.server --bind 127.0.0.1 --directory $(BUILD)/wasm32/site"

test-web: web
	@scripts/need node browser
	npm ci --silent
	node tests/web/play.js $(BUILD)/wasm32/site $(BUILD)/foewit

soak:
	@scripts/need programs tests
	@$(configure) -DFOEWIT_TESTS=ON
	@$(compile) soak
	$(BUILD)/tests/soak 1 $(or $(MATCHES),10000)

package: all
	@scripts/need packaging
	cd $(BUILD) && cpack

test-packages: package
	tests/packages/check $(BUILD)

sanitize lint fuzz:
	@scripts/$@ $(BUILD)

determinism windows: all
	@scripts/$@ $(BUILD)

clean:
	rm -rf $(BUILD)
