# read-scan alone links the libraries that parse meshes and archives. chicane finds it at ../libexec/chicane.

READER := build/libexec/chicane/read-scan

$(READER): $(call objects_of,release,$(wildcard server/reader/*.c)) build/release/libcommon.a
	$(call link,$(CFLAGS) -lassimp -lzip -lcjson -lm)

build/bin/chicane: | $(READER)
