# What each release stored is kept in tests/compat/VERSION, and `make test` requires that it still opens.

RELEASE_FOLDER = tests/compat/$(shell sed -n 's/.*CHICANE_VERSION "\(.*\)"/\1/p' common/base/version.h)

.PHONY: record-release

record-release: headless ## keep this version's stored formats as fixtures, before a release
	@deploy/install-packages $(TEST_PACKAGES)
	@mkdir $(RELEASE_FOLDER)
	@$(PYTHON) tests/compat/record_release.py $(RELEASE_FOLDER)
