# The clearance map against the reference floor plans in $(SHARED), and against Recast, which only the benchmark links.

RECAST_PACKAGES := g++ librecast-dev
CHECK_PLANS = $(PYTHON) tests/real/check_plans.py build/bin/chicane $(SHARED)

.PHONY: test-real-plans clearance-scores

test-real-plans: judges ## score the gaps of the reference floor plans, also turned and badly meshed
	@$(CHECK_PLANS) --quick

bench-clearance: clearance-scores

clearance-scores: judges
	@deploy/install-packages $(RECAST_PACKAGES)
	@$(if $(wildcard $(SHARED)/plans),$(CHECK_PLANS))

build/release/tests/bench/recast.o: tests/bench/recast.cpp tests/bench/recast.h
	@mkdir -p $(@D)
	@$(CXX) -I. -Wall -Wextra -Werror $(CFLAGS) -c $< -o $@

build/bench/clearance_bench: $(addprefix build/release/,tests/bench/clearance_bench.o tests/bench/figures.o \
                                                        tests/bench/recast.o $(LAYERS))
	$(call link,$(CFLAGS) -lRecast -lstdc++ -lcmocka $(SERVER_LIBRARIES))
