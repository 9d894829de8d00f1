# The front door. Meson does the building; see docs/developing.md.

BUILD ?= build
PREFIX ?= /usr/local
MESON_ARGS ?=
# Where the comparer is, for `make conform`.
COMPARER ?= ../shared/conformance/compare.mjs

SETUP := sh src/tools/setup.sh
TEST_ENV = HALFLIGHT_PROGRAM=$(BUILD)/halflight HALFLIGHT_SOURCE=.
SOURCES = $(shell find src include tests -name '*.cpp' -o -name '*.hpp')
SCRIPTS = .ci/run $(wildcard tests/*.sh src/tools/*.sh src/host/*.sh)
# An earlier release's program, by its full path, for `make bench` to compare the cost of hosting with.
BASELINE ?=
FUZZ_SECONDS ?= 600

# On Apple Silicon the compiler does not look where Homebrew installs, and giflib has no pkg-config file to tell it.
BREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(BREW),)
export CPATH := $(BREW)/include$(if $(CPATH),:$(CPATH))
export LIBRARY_PATH := $(BREW)/lib$(if $(LIBRARY_PATH),:$(LIBRARY_PATH))
endif

.PHONY: all run test bench conform newest lint format fuzz install uninstall package clean

all:
	@$(SETUP) build
	@test -f $(BUILD)/build.ninja || meson setup $(BUILD) $(MESON_ARGS)
	@ninja -C $(BUILD) programs >&2

run: all
	@$(BUILD)/halflight $(ARGS)

# The test libraries may have been installed since the build was configured, so it is asked to look again.
define with_tests
	@$(SETUP) build test $(1)
	@test -f $(BUILD)/build.ninja || meson setup $(BUILD) $(MESON_ARGS)
	@grep -q halflight-tests $(BUILD)/build.ninja || meson setup --reconfigure $(BUILD) -Dtests=enabled
endef

test:
	$(with_tests)
	@ninja -C $(BUILD) programs tests/halflight-tests
	@meson test -C $(BUILD) --no-rebuild --print-errorlogs --num-processes 4 $(ARGS)

bench:
	$(call with_tests,ssh)
	@ninja -C $(BUILD) programs tests/halflight-bench
	@$(TEST_ENV) HALFLIGHT_BASELINE=$(BASELINE) $(BUILD)/tests/halflight-bench $(ARGS)

conform: all
	@$(SETUP) node
	node $(COMPARER) $(BUILD)/halflight --cases 60 $(ARGS)

newest:
	sh src/tools/newest.sh $(ARGS)

lint:
	@$(SETUP) build test sound lint
	@clang-format --dry-run --Werror $(SOURCES)
	shellcheck $(SCRIPTS)
	sh src/tools/lint-bot.sh
	sh src/tools/check-layers.sh
	sh src/tools/compile-alone.sh
	sh src/tools/tidy.sh

format:
	@$(SETUP) lint
	@clang-format -i $(SOURCES)

fuzz:
	@$(SETUP) build test lint
	sh src/tools/fuzz.sh $(FUZZ_SECONDS) $(ARGS)

install: all
	@sh src/tools/install.sh $(BUILD) "$(PREFIX)" "$(DESTDIR)"

# Meson removes what it installed last, wherever that was. Installing first points it at this PREFIX and DESTDIR.
uninstall: install
	@ninja -C $(BUILD) uninstall >/dev/null
	@find "$(DESTDIR)$(PREFIX)/share/doc/halflight" "$(DESTDIR)$(PREFIX)/share/halflight" -type d -empty -delete 2>/dev/null || true

package:
	@$(SETUP) build sound package
	@sh src/tools/package.sh $(BUILD)

clean:
	rm -rf $(BUILD) build-sanitize build-tidy build-fuzz build-newest
