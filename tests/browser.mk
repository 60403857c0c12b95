# The pages' checks. Their tools come from npm, at the versions in tests/browser/package-lock.json.

JS_TOOLS := build/js/node_modules
JS_FILES = $(sort $(shell find common server client tests -name '*.js'))
FORMATTED_WEB_FILES = $(JS_FILES) $(shell find server client -name '*.css' -o -name '*.html' -o -name '*.d.ts')
BROWSER_TESTS = $(wildcard tests/browser/*$(ONLY)*.test.js)

# Debian's npm conflicts with any other Node.js, so it is installed only where there is none.
$(JS_TOOLS)/.made: tests/browser/package.json tests/browser/package-lock.json
	@command -v npm >/dev/null || deploy/install-packages nodejs npm
	@mkdir -p build/js && cp $^ build/js
	@cd build/js && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@ln -sfn ../../$(JS_TOOLS) tests/browser/node_modules && touch $@

.PHONY: lint-js format-js test-browser

lint: lint-js
format: format-js

lint-js: $(JS_TOOLS)/.made ## check the types, style and format of all JavaScript
	@$(JS_TOOLS)/.bin/tsc --project tests/browser
	@$(JS_TOOLS)/.bin/eslint --config tests/browser/eslint.config.js --max-warnings 0 $(JS_FILES)
	@$(JS_TOOLS)/.bin/prettier --config tests/browser/package.json --log-level warn --check $(FORMATTED_WEB_FILES)

format-js: $(JS_TOOLS)/.made
	@$(JS_TOOLS)/.bin/prettier --config tests/browser/package.json --log-level warn --write $(FORMATTED_WEB_FILES)

# `make test-browser ONLY=access` runs the files with that in their names. One at a time: each has a Chromium.
test-browser: headless $(JS_TOOLS)/.made ## work the pages in Chromium
	@[ -n "$$CHROMIUM" ] || deploy/install-packages chromium fonts-dejavu-core
	@failed=0; for file in $(BROWSER_TESTS); do node --test-reporter=spec $$file || failed=1; done; exit $$failed
