# Checks on real room scans, judged by the tools that are kept with them in $(SHARED).

JUDGE_PACKAGES := python3-numpy python3-scipy
CHECK_TRACKS = $(PYTHON) $(SHARED)/tools/check-tracks build/bin/chicane

.PHONY: judges test-real-scans test-real-tracks test-real-auto test-real-race

judges: headless
	@deploy/install-packages $(JUDGE_PACKAGES)

test-real-scans: judges ## compare each imported scan with its reference geometry
	@$(PYTHON) tests/real/check_scans.py build/bin/chicane $(SHARED)/rooms

test-real-tracks: judges ## require a valid track for every reference layout
	@$(CHECK_TRACKS)

test-real-auto: judges ## require valid automatic tracks in every scan
	@$(CHECK_TRACKS) --auto 2

test-real-race: headless ## race in a scanned room through the lossy relay
	@deploy/install-packages $(TEST_PACKAGES)
	@SHARED=$(SHARED) $(PYTHON) -m pytest -v -p no:cacheprovider tests/real
