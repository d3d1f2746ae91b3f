# Everything built goes under $(BUILD). `make help` lists the targets.
VERSION := 0.2.0

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
REQUIRED := yaml-0.1 libzstd libpng libxxhash jansson libenet libsodium
LIBAV := libavformat libavcodec libavfilter libavutil libswresample
have = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo yes)
libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)
WITH_SDL ?= $(call have,sdl2)
WITH_LIBAV ?= $(call have,$(LIBAV))

# Libraries' headers are system headers, so that their warnings are not ours.
INCLUDES := -I. $(patsubst -I%,-isystem %,$(filter-out -I/usr/include -I/usr/include/%-linux-gnu, \
	$(foreach name,$(REQUIRED) $(LIBAV) sdl2 check,$(shell $(PKG_CONFIG) --cflags-only-I $(name) 2>/dev/null))))
# No fused multiplies: a track must compile to the same words everywhere.
LANGUAGE := -std=c11 -ffp-contract=off -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-DCHICANE_VERSION=\"$(VERSION)\" $(INCLUDES)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $^
LIBS := $(call libs,$(REQUIRED)) -lcsv -lm -pthread $(LDLIBS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
VIDEO := $(if $(filter yes,$(WITH_LIBAV)),$(filter-out %/absent.c,$(wildcard cli/export/video/*.c)) \
	$(wildcard formats/media/libav/*.c),cli/export/video/absent.c)
WINDOW := $(if $(filter yes,$(WITH_SDL)),$(filter-out %/absent.c,$(wildcard cli/window/*.c)) \
	$(wildcard ports/pc/platform/*.c),cli/window/absent.c)
STUDIO := $(wildcard engine/art/studio/*.c)
SPRITES := $(BUILD)/generated/art/32x.c $(BUILD)/generated/art/megacd.c
ENGINE := $(wildcard engine/*/*.c ports/*/model/*.c) $(BUILD)/generated/art/meshes.c $(SPRITES)
FORMATS := $(wildcard formats/*/*.c)
LIB := $(wildcard lib/*/*.c)
CONTENT := $(sort $(wildcard engine/content/*/*.yaml))
LIBRARY := $(BUILD)/libchicane.a
TOOLS := race replay play render diff export track edit serve
PROGRAMS := $(BUILD)/bin/chicane $(TOOLS:%=$(BUILD)/bin/chicane-%)

.PHONY: all help libraries demo test run-tests sanitize fuzz determinism coverage cycles cycles-stunts viewers test-cluster bench lint format install uninstall dist clean
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/obj/%.o
.SECONDEXPANSION:

all: $(PROGRAMS) $(BUILD)/probe ## build the programs into build/bin

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile ports/roms.mk | expand -t 15

libraries:
	@$(PKG_CONFIG) --exists $(REQUIRED) && echo '#include <csv.h>' | $(CC) $(CPPFLAGS) -E - >/dev/null || \
		{ echo 'Chicane needs $(REQUIRED) and libcsv. `.ci/packages build` installs them.' >&2; exit 1; }

$(BUILD)/obj/%.o: %.c Makefile | libraries
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Art and content are compiled in, so that an installed program needs no other file.
$(BUILD)/bake: $(call objects,cli/build/bake.c $(STUDIO) engine/art/font.c engine/art/utf8.c engine/math/fixed.c)
	$(LINK)

$(BUILD)/generated/art/meshes.c: $(BUILD)/bake
	@mkdir -p $(@D)
	$< >$@

$(BUILD)/bake-sprites: $(call objects,$(wildcard cli/build/sprites/*.c engine/art/*.c ports/*/model/pigments.c) \
		engine/math/fixed.c engine/scene/scene.c engine/scene/posture.c $(patsubst %,ports/pc/model/%.c,sprites veil polygon canvas plain) \
		ports/megacd/model/asic.c formats/io/memory.c formats/io/fault.c formats/io/platform.c $(BUILD)/generated/art/meshes.c)
	$(LINK)

$(SPRITES): $(BUILD)/generated/art/%.c: $(BUILD)/bake-sprites
	$< $* >$@

$(BUILD)/generated/builtins.c: cli/build/embed $(CONTENT)
	@mkdir -p $(@D)
	sh $^ >$@

$(BUILD)/generated/report_page.c: formats/analysis/report.html
	@mkdir -p $(@D)
	{ echo 'const char report_page[] = {'; od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } >$@

$(LIBRARY): $(call objects,$(ENGINE) $(FORMATS) $(LIB) $(wildcard ports/pc/vector/*.c cli/common/*.c cli/racing/*.c cli/net/*.c cli/editor/*.c) \
		$(BUILD)/generated/builtins.c $(BUILD)/generated/report_page.c)
	@rm -f $@
	$(AR) rcs $@ $^

WINDOWED := $(BUILD)/bin/chicane-race $(BUILD)/bin/chicane-play $(BUILD)/bin/chicane-edit $(BUILD)/tests/unit
$(WINDOWED): $(call objects,$(WINDOW))
$(WINDOWED): LIBS += $(if $(filter yes,$(WITH_SDL)),$(call libs,sdl2))
$(BUILD)/bin/chicane-export: $(call objects,$(VIDEO))
$(BUILD)/bin/chicane-export: LIBS += $(if $(filter yes,$(WITH_LIBAV)),$(call libs,$(LIBAV)))

$(PROGRAMS): $$(call objects,$$(wildcard cli/$$(subst chicane-,,$$(@F))/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBRARY) $(LIBS)

$(BUILD)/tests/unit: $(call objects,$(wildcard tests/unit/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBRARY) $(call libs,check) $(LIBS)

$(BUILD)/tests/cycles-prepare: $(call objects,tests/cycles/prepare.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

PROBE := $(wildcard ports/probe/*.c)

$(BUILD)/probe: $(call objects,$(PROBE) ports/probe/platforms/posix.c $(ENGINE))
	$(LINK)

$(BUILD)/tests/fuzz-tape: $(call objects,ports/probe/probe.c)
$(BUILD)/tests/fuzz-%: $(call objects,tests/fuzz/%_target.c tests/fuzz/harness.c ports/probe/tape.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $(LIBRARY) $(LIBS)

# These start a second make, which sees what has just been installed.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

demo: ## install what is missing, then record a race, verify it and make a video of it
	@sh .ci/packages build
	@$(MAKE) -s $(JOBS) all
	$(BUILD)/bin/chicane race --driver ai --rivals 3 --seed 4 --ticks 4200 -f -o $(BUILD)/demo.replay
	$(BUILD)/bin/chicane replay verify $(BUILD)/demo.replay
	$(BUILD)/bin/chicane export $(BUILD)/demo.replay -f -o $(BUILD)/demo.mp4
	@echo 'The video is $(BUILD)/demo.mp4. To drive, run $(BUILD)/bin/chicane race'

test: ## install what is missing, then run the tests
	@sh .ci/packages build test
	@$(MAKE) -s $(JOBS) run-tests

run-tests: all $(BUILD)/tests/unit
	$(BUILD)/tests/unit
	bash tests/cli/run $(BUILD)

SANITIZED := -O2 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

sanitize: ## run the tests under ASan and UBSan
	@sh .ci/packages build test
	@$(MAKE) -s $(JOBS) run-tests BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZED)'

FUZZ_TARGETS ?= $(patsubst tests/fuzz/%_target.c,%,$(wildcard tests/fuzz/*_target.c))
FUZZ_SECONDS ?= 600

fuzz: all ## fuzz each reader for FUZZ_SECONDS
	@sh .ci/packages test fuzz
	@$(MAKE) -s $(JOBS) $(FUZZ_TARGETS:%=$(BUILD)/fuzz/tests/fuzz-%) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='$(SANITIZED) -fsanitize=fuzzer-no-link'
	bash tests/fuzz/run $(BUILD) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

determinism: all ## run the golden replays on every CPU and compiler
	@sh .ci/packages determinism || true
	bash tests/determinism/run $(BUILD) $(TARGETS)

coverage: all ## show how much of the simulation the golden replays reach
	bash tests/determinism/coverage $(BUILD)

CYCLES_STAGES ?= 1 8

cycles: $(BUILD)/tests/cycles-prepare ## count the 68000's cycles for a tick and a picture, in MAME
	@sh .ci/packages cycles
	bash tests/cycles/run $(BUILD) $(CYCLES_STAGES)

STUNT_TRACK ?= funfair

cycles-stunts: all $(BUILD)/tests/cycles-prepare ## measure what a stunt track would cost each console, in MAME
	@sh .ci/packages cycles 32x
	bash tests/cycles/stunts $(BUILD) $(STUNT_TRACK)

viewers: all ## open reports in Chromium, and glTF in a validator and assimp
	@sh .ci/packages test viewers
	bash tests/viewers/run $(BUILD)

include ports/roms.mk

test-cluster: all ## run the Slurm example on a cluster of one node
	@sh .ci/packages test cluster
	bash tests/cluster/run $(BUILD)

bench: all ## measure speeds and file sizes
	@sh .ci/packages bench
	bash tests/bench/run $(BUILD)

lint: ## check format, warnings, static analysis, layering and scripts
	@sh .ci/packages build test lint 32x megacd
	@$(MAKE) -s run-lint

.PHONY: run-lint
run-lint:
	@bash .ci/lint $(BUILD) $(LANGUAGE) $(WARNINGS)

format: ## format the C sources
	find engine ports formats lib cli tests -regex '.*\.\(c\|h\|cc\)' -exec clang-format -i {} +

BINDIR = $(DESTDIR)$(PREFIX)/bin
SHAREDIR = $(DESTDIR)$(PREFIX)/share

install: all ## install under PREFIX, inside DESTDIR
	install -d "$(BINDIR)" "$(SHAREDIR)/man/man1" "$(SHAREDIR)/man/man5" "$(SHAREDIR)/bash-completion/completions"
	install -m 755 $(PROGRAMS) "$(BINDIR)"
	install -m 644 man/*.1 "$(SHAREDIR)/man/man1"
	install -m 644 man/*.5 "$(SHAREDIR)/man/man5"
	install -m 644 cli/chicane/completion.bash "$(SHAREDIR)/bash-completion/completions/chicane"

uninstall: ## remove what install put there
	for program in $(notdir $(PROGRAMS)); do rm -f "$(BINDIR)/$$program"; done
	for page in $(notdir $(wildcard man/*)); do rm -f "$(SHAREDIR)/man/man$${page##*.}/$$page"; done
	rm -f "$(SHAREDIR)/bash-completion/completions/chicane"

dist: ## pack the source into build/chicane-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --transform 's,^,chicane-$(VERSION)/,' -czf $(BUILD)/chicane-$(VERSION).tar.gz \
		Makefile README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy engine ports formats lib cli tests man docs

clean: ## remove everything built
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj $(ROM_WORK) -name '*.d' 2>/dev/null)
