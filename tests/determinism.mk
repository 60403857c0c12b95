# Each game's recorded match must give its pinned hash from each compiler, optimisation level and processor.
# A build is named COMPILER-LEVEL, and each compiler has a command and perhaps an emulator.

DETERMINISM_PACKAGES := clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
DETERMINISM_BUILDS := $(foreach compiler,gcc clang arm64_gcc arm64_clang,$(compiler)-O0 $(compiler)-O2)
DETERMINISM_SOURCES := tests/determinism/main.c $(wildcard tests/support/record*.c) \
                       proto/wire.c $(patsubst %,proto/stored/%_codec.c,track world race curveball city maze) \
                       $(call sources_in,common/base common/math common/track common/games)

COMPILE_gcc := gcc
COMPILE_clang := clang
COMPILE_arm64_gcc := aarch64-linux-gnu-gcc -static
COMPILE_arm64_clang := clang --target=aarch64-linux-gnu -static
EMULATE_arm64_gcc := qemu-aarch64
EMULATE_arm64_clang := qemu-aarch64

compiler_of = $(firstword $(subst -, ,$(1)))
level_of = $(lastword $(subst -, ,$(1)))

build/determinism/%: $(DETERMINISM_SOURCES) $(shell find common proto -name '*.h') Makefile tests/determinism.mk
	@mkdir -p $(@D)
	@$(COMPILE_$(call compiler_of,$*)) $(LANGUAGE) $(WARNINGS) -$(call level_of,$*) $(DETERMINISM_SOURCES) -lm -o $@

replay-with-%: build/determinism/%
	@printf '  %-16s' $* && $(EMULATE_$(call compiler_of,$*)) $<

# The planner's tracks change whenever it is tuned, so they are not pinned. Two builds that share nothing must agree.
PLANNER_SOURCES := tests/determinism/planner.c tests/support/random_rooms.c tests/support/track_judge.c \
                   server/base/huge_pages.c \
                   $(filter-out %/builder.c,$(call sources_in,server/games/race server/geometry)) \
                   $(call sources_in,common/base common/math common/scene common/track common/games/race)

build/determinism/planner/%: $(PLANNER_SOURCES) $(shell find common server -name '*.h') Makefile tests/determinism.mk
	@mkdir -p $(@D)
	@$(COMPILE_$(call compiler_of,$*)) $(LANGUAGE) $(WARNINGS) -$(call level_of,$*) -ffunction-sections -fdata-sections \
	    -Wl,--gc-sections $(PLANNER_SOURCES) -lm -o $@

plans-agree: build/determinism/planner/gcc-O1 build/determinism/planner/arm64_clang-O2
	@$< >$<.txt
	@$(EMULATE_arm64_clang) $(lastword $^) | diff $<.txt -
	@echo "  the planner gives the same $$(wc -l <$<.txt) tracks on both"

.PHONY: test-determinism plans-agree

test-determinism: ## check that gcc and clang, on x86-64 and arm64, step each game and plan tracks to the same bits
	@deploy/install-packages gcc libc6-dev $(DETERMINISM_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) --keep-going $(DETERMINISM_BUILDS:%=replay-with-%) plans-agree
