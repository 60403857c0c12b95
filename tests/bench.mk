# Each tests/bench/NAME_bench.c is an optimised program, and each NAME_bench.py a script, that prints figures.
# Those that can use real scans and the lossy link look for them in $(SHARED), and say so when it is absent.

SHARED ?= ../shared
BENCHES := $(sort $(patsubst tests/bench/%_bench,%,$(basename $(wildcard tests/bench/*_bench.*))))
BENCH_PARTS := $(filter-out %_bench.c,$(wildcard tests/bench/*.c))

build/bench/%_bench: build/release/tests/bench/%_bench.o $(call objects_of,release,$(BENCH_PARTS)) \
                     $(addprefix build/release/,$(LAYERS))
	$(call link,$(CFLAGS) -lcmocka $(SERVER_LIBRARIES))

.PHONY: bench

bench: ## measure speed and memory; `make bench-NAME` runs one of tests/bench
	@for name in $(BENCHES); do $(MAKE) bench-$$name || exit 1; done

# Where a name has both, the script is the benchmark and the program is its tool.
bench-%: headless
	@deploy/install-packages $(TEST_PACKAGES)
	@$(if $(wildcard tests/bench/$*_bench.c),$(MAKE) -s $(IN_PARALLEL) build/bench/$*_bench)
	@SHARED=$(SHARED) $(if $(wildcard tests/bench/$*_bench.py),$(PYTHON) tests/bench/$*_bench.py,build/bench/$*_bench)
