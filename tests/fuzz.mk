# One libFuzzer program holds every target. `make test` replays their seeds and findings with gcc, and no fuzzer.

FUZZ_SECONDS ?= 300
FUZZ_SOURCES := $(filter-out %_test.c,$(call sources_in,tests/fuzz)) \
                client/platform/android/settings.c client/platform/headset/anchor_record.c \
                $(addprefix server/reader/,obj_strip.c ply_check.c gltf_check.c)
FUZZ_FLAGS := $(SANITIZE) -fsanitize=fuzzer-no-link -DFUZZING
FUZZ_LIBRARIES = -lcmocka $(APP_LIBRARIES) $(SERVER_LIBRARIES)

# Tracing comparisons finds a parser's magic numbers. In geometry it finds none, and takes most of the time.
GEOMETRY := server/import/mesh server/games server/geometry common/games common/track
$(call objects_of,fuzz,$(call sources_in,$(GEOMETRY))): FUZZ_FLAGS += -fno-sanitize-coverage=trace-cmp

$(eval $(call variant,fuzz,$$(FUZZ_FLAGS)))
$(eval $(call client_variant,fuzz))
$(call objects_of,fuzz,$(call sources_in,client/view)): | $(EMBEDDED)

build/fuzz/fuzzer: $(call objects_of,fuzz,tests/fuzz/main.c $(FUZZ_SOURCES)) $(addprefix build/fuzz/,libapp.a $(LAYERS))
	$(call link,$(SANITIZE) -fsanitize=fuzzer $(FUZZ_LIBRARIES))

build/tests/fuzz_test: $(call objects_of,sanitize,tests/fuzz/replay_test.c $(FUZZ_SOURCES)) \
                       $(addprefix build/sanitize/,libapp.a $(LAYERS))
	$(call link,$(SANITIZE) $(FUZZ_LIBRARIES))

.PHONY: fuzz

# A live server keeps memory between inputs, and searching for leaks after each would take half of the time.
# LeakSanitizer still searches at the end. These also see too few inputs to wait for libFuzzer to allow longer ones.
fuzz-room fuzz-web fuzz-page fuzz-api: FUZZ_OPTIONS := -detect_leaks=0 -len_control=0

# A target's corpus grows in build/fuzz/NAME, beside its log. A finding is left in build/fuzz/findings.
fuzz-%:
	@mkdir -p build/fuzz/$* build/fuzz/findings
	@UBSAN_OPTIONS=print_stacktrace=1 FUZZ_TARGET=$* \
	    FUZZ_CORPUS=$(CURDIR)/build/fuzz/$* build/fuzz/fuzzer $(CURDIR)/build/fuzz/$* \
	    $(wildcard $(CURDIR)/tests/fuzz/inputs/$*) -artifact_prefix=$(CURDIR)/build/fuzz/findings/$*- \
	    -max_total_time=$(FUZZ_SECONDS) -max_len=20000 -timeout=60 -rss_limit_mb=2048 -malloc_limit_mb=1024 \
	    $(FUZZ_OPTIONS) >build/fuzz/$*.log 2>&1 || { tail -n 60 build/fuzz/$*.log; exit 1; }
	@echo "$*: $$(grep DONE build/fuzz/$*.log)"

fuzz: ## fuzz each parser for 5 minutes; FUZZ_SECONDS=20 TARGETS='scan room' for less
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES) $(APP_PACKAGES) clang libclang-rt-dev
	@$(MAKE) -s $(IN_PARALLEL) --keep-going CC=clang build/fuzz/fuzzer
	@$(MAKE) -s $(IN_PARALLEL) --keep-going $$(printf 'fuzz-%s ' $(or $(TARGETS),$$(build/fuzz/fuzzer)))
