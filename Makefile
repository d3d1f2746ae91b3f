# Everything built goes under $(BUILD). `make help` lists the targets.
VERSION := 0.2.0
# Its number goes up when a program linked to the previous library would break.
SONAME := libchicane.so.0

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
NM ?= nm

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
API_REQUIRES := yaml-0.1 libzstd zlib libpng libxxhash jansson expat freetype2 fontconfig
REQUIRED := $(API_REQUIRES) libenet libsodium
WITHOUT_PC_FILE := -lcsv -lm -pthread
LIBAV := libavformat libavcodec libavfilter libavutil libswresample
have = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo yes)
libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)
WITH_SDL ?= $(call have,sdl2)
WITH_LIBAV ?= $(call have,$(LIBAV))

# Libraries' headers are system headers, so that their warnings are not ours.
INCLUDES := -I. $(patsubst -I%,-isystem %,$(filter-out -I/usr/include -I/usr/include/%-linux-gnu, \
	$(foreach name,$(REQUIRED) $(LIBAV) sdl2 check,$(shell $(PKG_CONFIG) --cflags-only-I $(name) 2>/dev/null))))
# No fused multiplies: a track must compile to the same words everywhere.
LANGUAGE := -std=c11 -ffp-contract=off -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 \
	-DCHICANE_VERSION=\"$(VERSION)\" $(INCLUDES)
# One set of objects serves the programs and libchicane. The second flag keeps the inlining that the
# first would forbid, and the others let libchicane drop what its API cannot reach.
CODE := -fPIC -fno-semantic-interposition -ffunction-sections -fdata-sections
COMPILE = $(CC) $(LANGUAGE) $(CODE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $(filter %.o,$^) $(filter %.a,$^)
ARCHIVE = rm -f $@ && $(AR) rcs $@ $^
API_LIBS := $(call libs,$(API_REQUIRES)) $(WITHOUT_PC_FILE) $(LDLIBS)
LIBS := $(call libs,$(REQUIRED)) $(WITHOUT_PC_FILE) $(LDLIBS)
IS_SANITIZED := $(findstring -fsanitize,$(CFLAGS))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
VIDEO := $(if $(filter yes,$(WITH_LIBAV)),$(filter-out %/absent.c,$(wildcard cli/export/video/*.c)) \
	$(wildcard formats/media/libav/*.c),cli/export/video/absent.c)
WINDOW := $(if $(filter yes,$(WITH_SDL)),$(filter-out %/absent.c,$(wildcard cli/game/*.c)) \
	$(wildcard ports/pc/platform/*.c),cli/game/absent.c)
STUDIO := $(wildcard engine/art/studio/*.c)
SPRITES := $(BUILD)/generated/art/32x.c $(BUILD)/generated/art/megacd.c
ENGINE := $(wildcard engine/*/*.c ports/*/model/*.c) $(BUILD)/generated/art/meshes.c $(SPRITES)
CONTENT := $(sort $(wildcard engine/content/*/*.yaml))
LIBRARY := $(BUILD)/internal.a
SHARED_LIBRARY := $(BUILD)/lib/libchicane.so.$(VERSION)
STATIC_LIBRARY := $(BUILD)/lib/libchicane.a
TOOLS := race replay play render diff export track edit serve
PROGRAMS := $(BUILD)/bin/chicane $(TOOLS:%=$(BUILD)/bin/chicane-%)

.PHONY: all help libraries demo film test test-long run-tests test-portable test-threads test-packages sanitize fuzz determinism \
	coverage cycles cycles-stunts viewers test-browser test-cluster bench lint run-lint analyse format install uninstall dist deb clean
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/obj/%.o
.SECONDEXPANSION:

all: $(PROGRAMS) $(BUILD)/probe $(SHARED_LIBRARY) $(STATIC_LIBRARY) $(BUILD)/lib/chicane.pc ## build into build/bin and build/lib

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile ports/roms.mk | expand -t 15

libraries:
	@$(PKG_CONFIG) --exists $(REQUIRED) && echo '#include <csv.h>' | $(CC) $(CPPFLAGS) -E - >/dev/null || \
		{ echo 'Chicane needs $(REQUIRED) and libcsv. `.ci/packages build` installs them.' >&2; exit 1; }

$(BUILD)/obj/%.o: %.c Makefile | libraries
	@mkdir -p $(@D)
	$(COMPILE)

# These see the library as any other program does.
$(BUILD)/obj/docs/% $(BUILD)/obj/tests/lib/% $(BUILD)/obj/tests/bench/%: LANGUAGE := $(LANGUAGE) -Ilib/include

# Art and content are compiled in, so that an installed program needs no other file.
$(BUILD)/bake.a: $(call objects,$(wildcard $(patsubst %,%/*.c,engine/math engine/art engine/scene ports/*/model formats/io)))
	$(ARCHIVE)

$(BUILD)/bake: $(call objects,cli/build/bake_meshes.c $(STUDIO)) $(BUILD)/bake.a
	$(LINK)

$(BUILD)/generated/art/meshes.c: $(BUILD)/bake
	@mkdir -p $(@D)
	$< >$@

$(BUILD)/bake-sprites: $(call objects,$(wildcard cli/build/sprites/*.c) $(BUILD)/generated/art/meshes.c) $(BUILD)/bake.a
	$(LINK)

$(SPRITES): $(BUILD)/generated/art/%.c: $(BUILD)/bake-sprites
	$< $* >$@

$(BUILD)/generated/builtins.c: cli/build/embed-content $(CONTENT)
	@mkdir -p $(@D)
	sh $^ >$@

REPORT_SCRIPTS := series elements data view charts controls map lap_tables corners channel_picker heading main

$(BUILD)/generated/report_page.c: cli/build/embed-page $(addprefix lib/laps/page/,report.html report.css $(REPORT_SCRIPTS:=.js))
	@mkdir -p $(@D)
	sh $< report_page $(filter-out $<,$^) >$@

PLAYER_SCRIPTS := elements engine transfer storage notices speaker screen heading link watching opening bests driving input main

$(BUILD)/generated/player_page.c: cli/build/embed-page $(addprefix cli/player/page/,player.html player.css $(PLAYER_SCRIPTS:=.js))
	@mkdir -p $(@D)
	{ sh $< player_markup $(filter %.html,$^) && echo STYLE | sh $< player_style /dev/stdin $(filter %.css,$^) && \
		echo SCRIPT | sh $< player_script /dev/stdin $(filter %.js,$^); } >$@

$(BUILD)/generated/site_pages.c: cli/build/embed-files $(sort $(wildcard lib/site/pages/*))
	@mkdir -p $(@D)
	sh $< site_page_files $(filter-out $<,$^) >$@

$(LIBRARY): $(call objects,$(ENGINE) $(wildcard ports/pc/vector/*.c formats/*/*.c lib/*/*.c cli/options/*.c cli/output/*.c) \
		$(BUILD)/generated/builtins.c $(BUILD)/generated/report_page.c $(BUILD)/generated/player_page.c $(BUILD)/generated/site_pages.c)
	$(ARCHIVE)

$(BUILD)/generated/libchicane.map: Makefile
	@mkdir -p $(@D)
	echo '{ global: chicane_*; local: *; };' >$@

# With -z defs the link fails if the API comes to need a library beyond API_LIBS.
$(SHARED_LIBRARY): $(call objects,$(wildcard lib/api/*.c)) $(LIBRARY) $(BUILD)/generated/libchicane.map
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-soname,$(SONAME),--gc-sections,--version-script,$(filter %.map,$^) $(if $(IS_SANITIZED),,-z defs) $(API_LIBS)
	ln -sf $(@F) $(@D)/$(SONAME)
	ln -sf $(SONAME) $(@D)/libchicane.so

# One object, in which every other name is local, so that none can clash with a program's own.
$(BUILD)/obj/libchicane.o: $(LIBRARY) $(SHARED_LIBRARY)
	$(CC) -r -nostdlib -Wl,--gc-sections,--force-group-allocation -o $@ $< \
		$$($(NM) -DP --defined-only $(SHARED_LIBRARY) | awk '{ print "-u", $$1 }')
	$(OBJCOPY) --wildcard --keep-global-symbol='chicane_*' $@

$(STATIC_LIBRARY): $(BUILD)/obj/libchicane.o
	$(ARCHIVE)

# pc_file PREFIX,LIBDIR
pc_file = { printf '%s\n' "prefix=$(1)" "libdir=$(2)" | sed 's/ /\\ /g'; printf '%s\n' 'includedir=$${prefix}/include' '' \
	'Name: chicane' 'Description: Run, record, read and draw races' 'Version: $(VERSION)' 'Requires.private: $(API_REQUIRES)' \
	'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lchicane' 'Libs.private: $(WITHOUT_PC_FILE)'; }

# This one describes the library where it is built. `install` writes its own.
$(BUILD)/lib/chicane.pc: Makefile
	@mkdir -p $(@D)
	$(call pc_file,$(CURDIR)/lib,$(abspath $(@D))) >$@

# Under $(BUILD)/portable are the same objects, linked with the portable form of platform.c.
both_forms = $(foreach path,$(1),$(BUILD)/$(path) $(BUILD)/portable/$(path))
PORTABLE := $(patsubst $(BUILD)/%,$(BUILD)/portable/%,$(PROGRAMS) $(BUILD)/tests/unit)
$(PORTABLE): $(BUILD)/obj/portable/platform.o

$(BUILD)/obj/portable/platform.o: formats/io/platform.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -DCHICANE_PORTABLE

WINDOWED := $(call both_forms,bin/chicane-race bin/chicane-play bin/chicane-edit tests/unit)
$(WINDOWED): $(call objects,$(WINDOW))
$(WINDOWED): LIBS += $(if $(filter yes,$(WITH_SDL)),$(call libs,sdl2))
$(call both_forms,bin/chicane-replay): $(call objects,cli/diff/no_typesetter.c)
$(call both_forms,bin/chicane-export): $(call objects,$(VIDEO))
$(call both_forms,bin/chicane-export): LIBS += $(if $(filter yes,$(WITH_LIBAV)),$(call libs,$(LIBAV)))

$(call both_forms,$(PROGRAMS:$(BUILD)/%=%)): $$(call objects,$$(wildcard cli/$$(subst chicane-,,$$(@F))/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

$(call both_forms,tests/unit): $(call objects,$(wildcard tests/*/*_test.c tests/support/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(call libs,check) $(LIBS)

$(BUILD)/tests/allocation-failures: $(call objects,tests/lib/allocation_failures.c) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(API_LIBS)

$(BUILD)/tests/bench-%: $(call objects,tests/bench/%.c) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(API_LIBS)

$(BUILD)/tests/bench-bare: $(call objects,tests/bench/bare.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

$(BUILD)/tests/cycles-prepare: $(call objects,tests/cycles/prepare.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

$(BUILD)/tests/browser-forge: $(call objects,tests/browser/forge.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

PROBE := $(wildcard ports/probe/*.c)

$(BUILD)/probe: $(call objects,$(PROBE) ports/probe/platforms/posix.c $(ENGINE))
	$(LINK)

$(BUILD)/tests/fuzz-rewrite: $(call objects,tests/support/random_edits.c)
$(BUILD)/tests/fuzz-tape: $(call objects,ports/probe/probe.c)
$(BUILD)/tests/fuzz-%: $(call objects,tests/fuzz/%_target.c tests/fuzz/harness.c ports/probe/tape.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $(LIBS)

# These start a second make, which sees what has just been installed.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

demo: ## install what is missing, then record a race, verify it and make a video of it
	@sh .ci/packages build
	@sh .ci/packages web || echo 'Going on without the browser player.' >&2
	@$(MAKE) -s $(JOBS) all
	$(BUILD)/bin/chicane race --driver ai --rivals 3 --seed 4 --ticks 4200 -f -o $(BUILD)/demo.replay
	$(BUILD)/bin/chicane replay verify $(BUILD)/demo.replay
	$(BUILD)/bin/chicane export $(BUILD)/demo.replay -f -o $(BUILD)/demo.mp4
	@echo 'The video is $(BUILD)/demo.mp4. To drive, run $(BUILD)/bin/chicane race'

film: ## install what is missing, then film a hundred AI drives as ghosts
	@sh .ci/packages build
	@$(MAKE) -s $(JOBS) all
	PATH="$(abspath $(BUILD))/bin:$$PATH" docs/examples/film $(BUILD)/film.mp4 -f

test: ## install what is missing, then run the quick tests
	@sh .ci/packages build web test
	@$(MAKE) -s $(JOBS) run-tests SUITE=quick

# A sanitizer has its own malloc, and the allocation test replaces it.
run-tests: all $(BUILD)/tests/unit $(if $(IS_SANITIZED),,$(BUILD)/tests/allocation-failures)
	$(BUILD)/tests/unit
	bash tests/cli/run $(BUILD)

test-long: ## run the command-line tests that `make test` leaves out
	@sh .ci/packages build web test
	@$(MAKE) -s $(JOBS) all
	SUITE=long bash tests/cli/run $(BUILD)

test-portable: ## test files, locks, cores and sibling programs with POSIX calls alone
	@sh .ci/packages build web test
	@$(MAKE) -s $(JOBS) $(PORTABLE)
	for name in journal playback api recorder; do CK_RUN_CASE=$$name $(BUILD)/portable/tests/unit || exit; done
	bash tests/cli/run $(BUILD)/portable '/\(batch\|export\|options\|race\|records\|render\|rescue\|safety\)\.bash'

test-threads: ## run libchicane's tests under ThreadSanitizer
	@sh .ci/packages build test
	@$(MAKE) -s $(JOBS) $(BUILD)/threads/tests/unit BUILD=$(BUILD)/threads WITH_WEB=no CFLAGS='-O1 -g -fsanitize=thread'
	for name in api recorder; do CK_RUN_CASE=$$name TSAN_OPTIONS=halt_on_error=1 $(BUILD)/threads/tests/unit || exit; done

test-packages: deb ## test the Debian packages, and an installation from a git clone
	@sh .ci/packages test packages
	SUITE=packages bash tests/cli/run $(BUILD)

SANITIZED := -O2 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

sanitize: ## run the quick and the long tests under ASan and UBSan
	@sh .ci/packages build web test
	@$(MAKE) -s $(JOBS) $(WEB_MODULE)
	@$(MAKE) -s $(JOBS) run-tests WEB_MODULE=$(WEB_MODULE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZED)'

FUZZ_TARGETS ?= $(patsubst tests/fuzz/%_target.c,%,$(wildcard tests/fuzz/*_target.c))
FUZZ_SECONDS ?= 600

fuzz: all ## fuzz each reader for FUZZ_SECONDS
	@sh .ci/packages test fuzz
	@$(MAKE) -s $(JOBS) $(FUZZ_TARGETS:%=$(BUILD)/fuzz/tests/fuzz-%) BUILD=$(BUILD)/fuzz CC=clang \
		WEB_MODULE=$(WEB_MODULE) CFLAGS='$(SANITIZED) -fsanitize=fuzzer-no-link'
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

test-browser: ## play and drive races in Chromium and Firefox
	@sh .ci/packages build web test browser
	@$(MAKE) -s $(JOBS) all $(BUILD)/tests/browser-forge
	bash tests/browser/run $(BUILD)

include ports/roms.mk
include cli/web/web.mk

test-cluster: all ## run the Slurm example on a cluster of one node
	@sh .ci/packages test cluster
	bash tests/cluster/run $(BUILD)

bench: ## measure speeds and file sizes
	@sh .ci/packages build web bench browser
	@$(MAKE) -s $(JOBS) all $(addprefix $(BUILD)/tests/bench-,step bare logs drawing) $(WEB)/bench-drawing.wasm
	bash tests/bench/run $(BUILD)

C_FILES := $(sort $(shell find engine ports formats lib cli tests docs -name '*.[ch]' -o -name '*.cc'))

lint: ## check format, warnings, static analysis, layering and scripts
	@sh .ci/packages build web test lint 32x megacd
	@$(MAKE) -s run-lint

run-lint:
	@bash .ci/lint $(BUILD) $(LANGUAGE) $(WARNINGS)

# For .ci/lint. A file is analysed again only when its object is out of date.
ANALYSED := $(filter-out ports/32x/rom/% ports/megacd/rom/% cli/web/%,$(filter %.c,$(C_FILES)))
analyse: $(call objects,$(ANALYSED)) $(ANALYSED:%.c=$(BUILD)/obj/%.tidy) $(BUILD)/obj/portable/platform.o $(WASM_ANALYSED)

$(BUILD)/obj/%.tidy: %.c $(BUILD)/obj/%.o .clang-tidy
	clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) >$@ 2>&1 || { cat $@ >&2; exit 1; }

format: ## format the C sources
	clang-format -i $(C_FILES)

BINDIR = $(DESTDIR)$(PREFIX)/bin
SHAREDIR = $(DESTDIR)$(PREFIX)/share
HEADERDIR = $(DESTDIR)$(PREFIX)/include/chicane
EXAMPLEDIR = $(SHAREDIR)/doc/chicane/examples
LIBRARYDIR = $(DESTDIR)$(LIBDIR)
EXAMPLES = $(filter-out %/__pycache__,$(wildcard docs/examples/*))
# The loader finds a library in /usr/local/lib only through its cache.
UPDATE_LOADER_CACHE = if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" -eq 0 ]; then $(LDCONFIG) || true; fi
LDCONFIG ?= ldconfig

install: all ## install under PREFIX and LIBDIR, inside DESTDIR
	install -d "$(BINDIR)" "$(LIBRARYDIR)/pkgconfig" "$(HEADERDIR)" "$(EXAMPLEDIR)" "$(SHAREDIR)/bash-completion/completions"
	install -m 755 $(PROGRAMS) "$(BINDIR)"
	install -m 644 $(SHARED_LIBRARY) $(STATIC_LIBRARY) "$(LIBRARYDIR)"
	ln -sf $(notdir $(SHARED_LIBRARY)) "$(LIBRARYDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(LIBRARYDIR)/libchicane.so"
	$(call pc_file,$(PREFIX),$(LIBDIR)) >"$(LIBRARYDIR)/pkgconfig/chicane.pc"
	chmod 644 "$(LIBRARYDIR)/pkgconfig/chicane.pc"
	install -m 644 lib/include/chicane/chicane.h "$(HEADERDIR)"
	for n in 1 3 5; do install -d "$(SHAREDIR)/man/man$$n" && install -m 644 man/*.$$n "$(SHAREDIR)/man/man$$n" || exit; done
	for file in $(EXAMPLES); do install -m "$$([ -x $$file ] && echo 755 || echo 644)" $$file "$(EXAMPLEDIR)" || exit; done
	install -m 644 cli/chicane/completion.bash "$(SHAREDIR)/bash-completion/completions/chicane"
	$(UPDATE_LOADER_CACHE)

uninstall: ## remove what install put there
	for program in $(notdir $(PROGRAMS)); do rm -f "$(BINDIR)/$$program"; done
	for file in $(notdir $(SHARED_LIBRARY)) $(SONAME) libchicane.so libchicane.a pkgconfig/chicane.pc; do rm -f "$(LIBRARYDIR)/$$file"; done
	for page in $(notdir $(wildcard man/*)); do rm -f "$(SHAREDIR)/man/man$${page##*.}/$$page"; done
	for file in $(notdir $(EXAMPLES)); do rm -f "$(EXAMPLEDIR)/$$file"; done
	rm -f "$(HEADERDIR)/chicane.h" "$(SHAREDIR)/bash-completion/completions/chicane"
	rmdir "$(HEADERDIR)" "$(EXAMPLEDIR)" "$(SHAREDIR)/doc/chicane" 2>/dev/null || true
	$(UPDATE_LOADER_CACHE)

dist: ## pack the source into build/chicane-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --transform 's,^,chicane-$(VERSION)/,' -czf $(BUILD)/chicane-$(VERSION).tar.gz \
		Makefile README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy engine ports formats lib cli tests man docs

deb: dist ## build the packages chicane, libchicane0 and libchicane-dev into build/deb
	@sh .ci/packages build web deb
	@$(MAKE) -s $(JOBS) $(WEB_MODULE) WITH_WEB=yes
	sh .ci/build-deb $(BUILD) $(VERSION)

clean: ## remove everything built
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj $(ROM_WORK) -name '*.d' 2>/dev/null)
