# Installing, the Debian packages, and the demo.

PREFIX ?= /usr/local
BINDIR := $(PREFIX)/bin
SYSCONFDIR ?= $(if $(filter /usr,$(PREFIX)),,$(PREFIX))/etc
UNITDIR ?= $(PREFIX)/lib/systemd/system
DOCDIR := $(PREFIX)/share/doc/chicane
VERSION := $(shell sed -n 's/.*CHICANE_VERSION "\(.*\)"/\1/p' common/base/version.h)

# The Debian packages of which a part travels in the pages and the client.
EMBEDDED_PACKAGES = $(APP_PACKAGES) node-qrcode-generator emscripten libsodium-dev libcjson-dev

# $(call install_filled,PATH): installs standard input there, with the places and the version filled in.
install_filled = sed 's|@BINDIR@|$(BINDIR)|; s|@SYSCONFDIR@|$(SYSCONFDIR)|; s|@DOCDIR@|$(DOCDIR)|; s|@VERSION@|$(VERSION)|' | \
                 install -D -m 644 /dev/stdin "$(DESTDIR)$(1)"

# $(call install_program,FILE): with its manual page.
define install_program
install -D -t "$(DESTDIR)$(BINDIR)" $(1)
deploy/man/fill-page deploy/man/$(notdir $(1)).1 >build/$(notdir $(1)).1
<build/$(notdir $(1)).1 $(call install_filled,$(PREFIX)/share/man/man1/$(notdir $(1)).1)
rm build/$(notdir $(1)).1
endef

# $(call install_licences,PACKAGE NAME)
install_licences = for package in $(EMBEDDED_PACKAGES); do [ ! -f /usr/share/doc/$$package/copyright ] || \
    install -D -m 644 /usr/share/doc/$$package/copyright "$(DESTDIR)$(PREFIX)/share/doc/$(1)/embedded/$$package.txt"; done

.PHONY: install install-server install-server-files install-client-files deb demo
.SILENT: install-server-files install-client-files

install: all ## install everything under PREFIX (/usr/local), in DESTDIR if it is set
	@$(MAKE) install-server-files install-client-files

install-server: headless ## install only the server, with the pages that are built
	@$(MAKE) install-server-files

# The daemon finds its pages at ../share, and read-scan at ../libexec, from its own folder.
install-server-files:
	$(call install_program,build/bin/chicane)
	$(call install_program,build/bin/chicane-bot)
	$(call install_program,deploy/quest/chicane-headsets)
	install -D -t "$(DESTDIR)$(PREFIX)/libexec/chicane" $(READER)
	rm -rf "$(DESTDIR)$(PREFIX)/share/chicane/pages"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/chicane" deploy/sample-room.json
	[ ! -d $(PAGES) ] || cp -R $(PAGES) "$(DESTDIR)$(PREFIX)/share/chicane"
	install -d "$(DESTDIR)$(DOCDIR)" && cp -R docs/. "$(DESTDIR)$(DOCDIR)"
	find "$(DESTDIR)$(PREFIX)/share/chicane" "$(DESTDIR)$(DOCDIR)" \
	    -type d -exec chmod 755 {} + -o -exec chmod 644 {} +
	$(call install_licences,chicane)
	for unit in chicane.service chicane-backup.service; do \
	    cat deploy/systemd/$$unit deploy/systemd/sandbox.conf | $(call install_filled,$(UNITDIR)/$$unit) || exit; done
	install -m 644 deploy/systemd/chicane-backup.timer "$(DESTDIR)$(UNITDIR)"
	install -D -m 644 deploy/systemd/sysusers.conf "$(DESTDIR)$(PREFIX)/lib/sysusers.d/chicane.conf"
	[ -e "$(DESTDIR)$(SYSCONFDIR)/chicane/config.json" ] || \
	    install -D -m 644 deploy/config.default.json "$(DESTDIR)$(SYSCONFDIR)/chicane/config.json"

install-client-files:
	$(call install_program,build/bin/chicane-client)
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/applications" deploy/desktop/chicane-client.desktop
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/icons/hicolor/scalable/apps" deploy/desktop/chicane-client.svg
	$(call install_licences,chicane-client)

deb: all ## make the server's and the client's Debian packages, in build/
	@deploy/install-packages debhelper
	@deploy/build-deb $(VERSION)

BIND ?= 127.0.0.1

demo: headless watch ## race bots in your browser, until Ctrl-C; BIND=0.0.0.0 lets headsets and phones in
	@exec deploy/demo $(BIND)
