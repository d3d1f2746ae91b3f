# The WebAssembly module that the browser player runs: the functions in cli/player, and all that they reach.
# The page calls `_initialize` first, and gives it one import, `page.fail`; see substitutes.c.
WEB := $(BUILD)/web
WASM_CC ?= clang
WASM_CFLAGS ?= -O2
# Any of zstd's source trees will do. `.ci/packages web` puts one here.
ZSTD_SOURCE ?= /usr/local/src/chicane-zstd-1.5.7
WASI_LIBC_NOTICES ?= $(wildcard /usr/share/doc/wasi-libc/copyright /usr/share/licenses/wasi-libc/*)

# With bulk memory, clang keeps thread-local variables, which the C library lacks; hence the last flag, and the -D below.
WASM_TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -ftls-model=local-exec
# An empty program shows whether the compiler, the linker and both of their libraries are there.
can_link_wasm = echo 'int main(void) { return 0; }' | $(WASM_CC) $(WASM_TARGET) -x c - -o /dev/null 2>/dev/null
ifndef WITH_WEB
WITH_WEB := $(shell test -f '$(ZSTD_SOURCE)/lib/compress/zstd_compress.c' && $(can_link_wasm) && echo yes)
endif

include_folder = $(shell $(PKG_CONFIG) --variable=includedir $(1) 2>/dev/null)
# The system's headers come last: xxHash is all in its own, and other libraries' only declare what is not linked.
WASM_LANGUAGE := $(WASM_TARGET) $(filter -std% -f% -D%,$(LANGUAGE)) -DXXH_INLINE_ALL -D_Thread_local= -I. -isystem cli/web/include \
	-include unlinked.h -isystem $(ZSTD_SOURCE)/lib \
	$(addprefix -idirafter ,$(sort $(call include_folder,libxxhash zlib jansson)))

# substitutes.c stands in for these.
WASM_LEFT_OUT := formats/io/output.c formats/io/platform.c formats/series/reader_choice.c formats/series/logger_series.c \
	formats/journal/keyframe_index.c
WASM_GLUE := $(wildcard cli/web/*.c)
WASM_LIBRARY := $(filter-out $(WASM_LEFT_OUT),$(ENGINE) $(wildcard ports/pc/vector/*.c \
	$(patsubst %,formats/io/%.c,bytes decimal fault file_paths hash_index input memory number packer unpacker user_text) \
	$(patsubst %,formats/%/*.c,ghost journal replay track) $(patsubst %,formats/series/%.c,series journal_series series_times \
	imported_replay channel_notes float_bits) formats/telemetry/telemetry.c formats/shots/frame_names.c lib/race/request.c \
	$(patsubst %,formats/loggers/%.c,channel_log channel_roles channel_units log_clock) \
	$(patsubst %,lib/%/*.c,clock ghosts playback player render)))
WASM_ZSTD := $(patsubst $(ZSTD_SOURCE)/lib/%.c,$(WEB)/zstd/%.o,$(wildcard \
	$(patsubst %,$(ZSTD_SOURCE)/lib/%/*.c,common compress decompress)))

wasm_objects = $(patsubst %.c,$(WEB)/obj/%.o,$(1))

$(WEB)/obj/%.o: %.c cli/web/web.mk
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_LANGUAGE) $(WARNINGS) $(WASM_CFLAGS) -MMD -MP -c -o $@ $<

# It names tmpfile, which WASI declares but does not have.
$(WEB)/obj/formats/io/input.%: WARNINGS += -Wno-deprecated-declarations

# Files are small, so zstd is built for size.
$(WEB)/zstd/%.o: $(ZSTD_SOURCE)/lib/%.c
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_TARGET) -Os -DZSTD_NO_INLINE -DZSTD_NO_INTRINSICS -c -o $@ $<

# The stack comes first, so that to overflow it stops the module and spoils nothing. Addresses stay
# under 2 GiB, past which JavaScript would see them as negative.
WASM_LINKED := $(call wasm_objects,$(WASM_GLUE) cli/diff/no_typesetter.c $(filter-out lib/render/typesetter.c,$(WASM_LIBRARY))) $(WASM_ZSTD)
WASM_LINK = $(WASM_CC) $(WASM_TARGET) -mexec-model=reactor -o $@ $^ \
	-Wl,--gc-sections,--strip-all,--stack-first,-z,stack-size=4194304,--max-memory=2147483648

$(WEB)/player.wasm: $(call wasm_objects,$(wildcard cli/player/*.c)) $(WASM_LINKED)
	$(WASM_LINK)

$(WEB)/bench-drawing.wasm: $(call wasm_objects,tests/bench/drawing.c) $(WASM_LINKED)
	$(WASM_LINK)

$(BUILD)/tests/bench-drawing: $(call objects,tests/bench/drawing.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

# For `make lint`: the files that have code which only the module builds.
WASM_ANALYSED := $(patsubst %.c,$(WEB)/obj/%.tidy,$(WASM_GLUE) ports/pc/vector/simd128.c tests/bench/drawing.c)
.PRECIOUS: $(WEB)/obj/%.o

$(WEB)/obj/%.tidy: %.c $(WEB)/obj/%.o .clang-tidy
	clang-tidy --quiet $< -- $(WASM_LANGUAGE) $(WARNINGS) >$@ 2>&1 || { cat $@ >&2; exit 1; }

# Their licences ask that these go with every copy.
$(WEB)/notices.txt: cli/web/web.mk
	@mkdir -p $(@D)
	{ printf 'The WebAssembly module holds Chicane, zstd, xxHash and parts of wasi-libc.\n\nChicane:\n' && cat LICENSE && \
		printf '\nzstd:\n' && cat $(ZSTD_SOURCE)/LICENSE && \
		printf '\nxxHash:\n' && sed 's/^.\*.\{0,1\}//; /SUCH DAMAGE/q' $(call include_folder,libxxhash)/xxhash.h && \
		printf '\nwasi-libc:\n' && cat $(WASI_LIBC_NOTICES) </dev/null; } >$@

# Another build, such as a sanitized one, is given this file, so that the module is built once.
ifndef WEB_MODULE
override WEB_MODULE := $(BUILD)/generated/web_module.c
WEB_EMBEDDED := $(if $(filter yes,$(WITH_WEB)),$(WEB)/player.wasm $(WEB)/notices.txt)

# Its name changes when the toolchain comes or goes.
$(WEB)/with-%.stamp:
	@mkdir -p $(@D)
	rm -f $(@D)/with-*.stamp
	touch $@

$(WEB_MODULE): cli/build/embed-module $(WEB_EMBEDDED) $(WEB)/with-$(if $(WEB_EMBEDDED),module,nothing).stamp
	@mkdir -p $(@D)
	sh $< $(WEB_EMBEDDED) >$@
endif

$(call both_forms,bin/chicane-export bin/chicane-replay tests/unit) $(BUILD)/tests/fuzz-logger: $(call objects,$(WEB_MODULE))

-include $(shell find $(WEB)/obj -name '*.d' 2>/dev/null)
