# What people install, tried outside the checkout.

.PHONY: test-package test-service

test-package: deb ## check the Debian packages, and play from them and from a fresh clone
	@deploy/install-packages $(TEST_PACKAGES) git lintian systemd
	@PYTHONPATH=tests/e2e $(PYTHON) -m pytest -v -p no:cacheprovider tests/package

test-service: deb ## install the server's package in a virtual machine, and try it under systemd
	@deploy/install-packages mmdebstrap debian-archive-keyring e2fsprogs qemu-system-x86
	@tests/package/virtual-machine
