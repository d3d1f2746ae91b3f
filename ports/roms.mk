# The consoles' ROMs; see docs/roms.md. TAPE names a replay or a tape, and makes them play it.
ROMS ?= $(BUILD)/roms
ROM_WORK ?= $(BUILD)/rom-objects
# A source in this folder takes the place of the project's own. The tests plant faults so.
PLANTED ?=

.PHONY: rom-32x rom-megacd test-consoles build-32x build-megacd FORCE

rom-32x: ## build a 32X cartridge; TAPE=FILE plays a replay, and SECURITY=FILE splices
	@sh .ci/packages build 32x
	@$(MAKE) -s $(JOBS) build-32x

rom-megacd: ## build a Mega-CD cartridge, disc and boot image; TAPE and SECURITY as above
	@sh .ci/packages build megacd
	@$(MAKE) -s $(JOBS) build-megacd

# Each starts a second make, which must not build the same files as another at the same time.
rom-32x: | $(filter all,$(MAKECMDGOALS))
rom-megacd: | $(filter all rom-32x,$(MAKECMDGOALS))

test-consoles: all ## check both ROMs against the host, in MAME and in any LIBRETRO_CORES
	@sh .ci/packages test 32x megacd cycles $(if $(LIBRETRO_CORES),libretro)
	$(if $(LIBRETRO_CORES),@$(MAKE) -s $(BUILD)/tests/libretro)
	bash tests/consoles/run $(BUILD) $(CONSOLES)

$(BUILD)/tests/libretro: $(call objects,tests/consoles/libretro.c)
	@mkdir -p $(@D)
	$(LINK) -ldl

$(BUILD)/bake-race: $(call objects,cli/build/bake_race.c cli/build/race_offers.c ports/probe/tape.c ports/common/rom/voices.c) $(LIBRARY)
	$(LINK) $(LIBS)

$(BUILD)/finish-cartridge: $(call objects,cli/build/finish_cartridge.c) $(LIBRARY)
	$(LINK) $(LIBS)

$(BUILD)/finish-disc: $(call objects,cli/build/finish_disc.c) $(LIBRARY)
	$(LINK) $(LIBS)

# File names reach the shell as variables, so that any name will do.
export TAPE SECURITY LIBRETRO_CORES

$(ROMS)/work/race_data.c: FORCE $(BUILD)/bake-race $(filter %/chicane-race %/chicane-export,$(PROGRAMS))
	@mkdir -p $(@D)
	sh cli/build/embed-race $(BUILD) $@

ROM_FLAGS := -std=c11 -O2 -g -I. -DWITHOUT_STUNTS -ffunction-sections -fdata-sections $(WARNINGS)
ROM_LINK := --gc-sections -z noexecstack --no-warn-rwx-segments
ROM_ENGINE := $(wildcard $(patsubst %,engine/%/*.c,math track state race road scene hud road_scene frame art sound)) engine/drivers/controls.c \
	$(wildcard ports/common/rom/*.c) ports/common/model/atlas.c ports/common/model/road_projector.c
rom_objects = $(foreach source,$(2),$(ROM_WORK)/$(1)/$(or $(wildcard $(PLANTED)/$(source)),$(source)).o)

SH2_CC := bash ports/32x/toolchain/sh2-cc $(ROM_WORK)/plugin.so
SH2_FLAGS := $(ROM_FLAGS) -DON_32X
SH2_SOURCES := $(ROM_ENGINE) $(filter-out %/vdp.c %_blit.c %/budget.c,$(wildcard ports/32x/model/*.c)) \
	$(wildcard ports/32x/rom/*.c ports/32x/toolchain/*.[cs]) $(filter-out %/cartridge.s,$(wildcard ports/32x/rom/*.s)) \
	$(BUILD)/generated/art/32x.c $(ROMS)/work/race_data.c

$(ROM_WORK)/plugin.ready: ports/32x/toolchain/plugin.cc ports/32x/toolchain/sh2-cc
	@mkdir -p $(@D)
	rm -f $(ROM_WORK)/plugin.so
	$(SH2_CC)
	touch $@

$(ROM_WORK)/sh2/%.o: % $(ROM_WORK)/plugin.ready ports/roms.mk
	@mkdir -p $(@D)
	$(SH2_CC) $@ $< $(SH2_FLAGS) -MMD -MP -MT $@ -MF $@.d

$(ROMS)/work/sh2.elf: $(call rom_objects,sh2,$(SH2_SOURCES)) ports/32x/rom/rom.ld
	@mkdir -p $(@D)
	sh-elf-ld -EB $(ROM_LINK) -T ports/32x/rom/rom.ld -o $@ $(filter %.o,$^)

# The header needs a few of the SH-2s' addresses.
$(ROMS)/chicane.32x: $(ROMS)/work/sh2.elf ports/32x/rom/cartridge.s ports/common/rom/header.s $(BUILD)/finish-cartridge FORCE
	m68k-linux-gnu-as -m68000 -o $(ROMS)/work/head.o ports/32x/rom/cartridge.s \
		$$(sh-elf-nm $< | awk '$$3 ~ /^(sdram_.*|master_start|slave_start|vectors)$$/ { print "--defsym", $$3 "=0x" $$1 }')
	m68k-linux-gnu-objcopy -O binary --pad-to 0x1000 $(ROMS)/work/head.o $(ROMS)/work/head.bin
	sh-elf-objcopy -O binary $< $(ROMS)/work/sh2.bin
	cat $(ROMS)/work/head.bin $(ROMS)/work/sh2.bin | $(BUILD)/finish-cartridge - $@ $${SECURITY:+"$$SECURITY"}

$(ROMS)/mame/32x/32x_g_bios.bin: ports/32x/stubs/68000.s
	@mkdir -p $(@D)
	m68k-linux-gnu-as -m68000 -o $@ $<
	m68k-linux-gnu-objcopy -O binary $@

$(ROMS)/mame/32x/32x_%_bios.bin: ports/32x/stubs/sh2.s
	@mkdir -p $(@D)
	sh-elf-as --isa=sh2 --big --defsym IS_MASTER=$(if $(filter m,$*),1,0) -o $@.o $<
	sh-elf-ld -EB -Ttext=0 -e 0 -o $@ $@.o
	sh-elf-objcopy -O binary -j .text $@
	rm $@.o

build-32x: $(ROMS)/chicane.32x $(patsubst %,$(ROMS)/mame/32x/32x_%_bios.bin,g m s)
	@echo 'The cartridge is $<. To run it in MAME: ports/common/mame/run 32x $(ROMS)'

# The three -fno flags keep GCC from word accesses at odd addresses, which a 68000 traps. A call
# costs it hundreds of cycles, so inlining across files saves an eighth.
M68K_CC := m68k-linux-gnu-gcc -m68000 -ffreestanding -nostdlib -static -fno-pic -flto=auto $(ROM_FLAGS) \
	-fno-store-merging -fno-expensive-optimizations -fno-tree-vectorize \
	-Wl,--gc-sections,--build-id=none,-z,noexecstack,--no-warn-rwx-segments
MAIN_CC := $(M68K_CC) -ffixed-a4 -ffixed-a5
SUB_CC := $(M68K_CC) --param=max-inline-insns-auto=200 --param=inline-unit-growth=100
M68K_SOURCES := $(ROM_ENGINE) ports/megacd/model/dma_queue.c ports/megacd/toolchain/runtime.s $(ROMS)/work/race_data.c
MAIN_SOURCES := $(M68K_SOURCES) $(patsubst %,ports/megacd/rom/%,main_start.s main.c notice.c uploader.c) $(BUILD)/generated/art/megacd.c
SUB_SOURCES := $(M68K_SOURCES) $(patsubst %,ports/megacd/rom/%,sub_start.s sub.c pcm.c) $(BUILD)/generated/art/megacd.c \
	$(filter-out %/asic.c %/vdp.c %/budget.c %/dma_queue.c,$(wildcard ports/megacd/model/*.c))

$(ROM_WORK)/main/%.o: % ports/roms.mk ports/common/rom/header.s
	@mkdir -p $(@D)
	$(MAIN_CC) -MMD -MP -MF $@.d -c -o $@ $<

$(ROM_WORK)/sub/%.o: % ports/roms.mk
	@mkdir -p $(@D)
	$(SUB_CC) -MMD -MP -MF $@.d -c -o $@ $<

$(ROMS)/program-ram.bin: $(call rom_objects,sub,$(SUB_SOURCES)) ports/megacd/rom/sub.ld
	$(SUB_CC) -Wl,--no-check-sections -T ports/megacd/rom/sub.ld -o $(ROMS)/work/sub.elf $(filter %.o,$^)
	m68k-linux-gnu-objcopy -O binary $(ROMS)/work/sub.elf $@

$(ROMS)/work/program.o: $(ROMS)/program-ram.bin
	m68k-linux-gnu-objcopy -I binary -O elf32-m68k $< $@

# link_main MEDIUM,NAME, with the medium as in main_hardware.h
define link_main
	$(MAIN_CC) -Wl,--defsym=medium=$(1) -T ports/megacd/rom/main.ld -o $(ROMS)/work/$(2).elf $(filter %.o,$^)
	m68k-linux-gnu-objcopy -O binary $(ROMS)/work/$(2).elf $(ROMS)/work/$(2).bin
	$(BUILD)/finish-cartridge $(ROMS)/work/$(2).bin $@
endef

MAIN_PARTS := $(call rom_objects,main,$(MAIN_SOURCES)) ports/megacd/rom/main.ld $(BUILD)/finish-cartridge

$(ROMS)/chicane-megacd.gen: $(MAIN_PARTS) $(ROMS)/work/program.o
	$(call link_main,0,cartridge)

# MAME knows it by the name of the BIOS that it stands in for.
$(ROMS)/mame/segacd/mpr-15045b.bin: $(MAIN_PARTS) | $(ROMS)/chicane-megacd.gen
	@mkdir -p $(@D)
	@rm -f $@
	$(call link_main,1,boot)

# The disc's one file is Program RAM's image and then the main 68000's; see disc_boot.s.
$(ROMS)/work/disc/CHICANE.BIN: $(MAIN_PARTS) $(ROMS)/program-ram.bin | $(ROMS)/chicane-megacd.gen
	@mkdir -p $(@D)
	@rm -f $@ $(ROMS)/chicane-disc.iso
	$(call link_main,2,disc)
	cp $(ROMS)/program-ram.bin $(ROMS)/work/disc.bin
	truncate -s 512K $(ROMS)/work/disc.bin
	cat $@ >>$(ROMS)/work/disc.bin
	mv $(ROMS)/work/disc.bin $@

$(ROMS)/work/disc.iso: $(ROMS)/work/disc/CHICANE.BIN ports/megacd/rom/disc_boot.s ports/common/rom/header.s
	m68k-linux-gnu-as -m68000 -o $(ROMS)/work/disc_boot.bin ports/megacd/rom/disc_boot.s
	m68k-linux-gnu-objcopy -O binary $(ROMS)/work/disc_boot.bin
	genisoimage -quiet -input-charset iso8859-1 -sysid MEGA_CD -V CHICANE -G $(ROMS)/work/disc_boot.bin -o $@ $(<D)

$(ROMS)/chicane-disc.iso: $(ROMS)/work/disc.iso $(BUILD)/finish-disc FORCE
	$(BUILD)/finish-disc $< $@ $${SECURITY:+"$$SECURITY"}
	printf 'FILE "$(@F)" BINARY\n  TRACK 01 MODE1/2048\n    INDEX 01 00:00:00\n' >$(ROMS)/chicane-disc.cue

build-megacd: $(ROMS)/chicane-megacd.gen $(ROMS)/mame/segacd/mpr-15045b.bin $(ROMS)/chicane-disc.iso
	@echo 'The cartridge is $<, and the disc is $(lastword $^).'
	@echo 'To run the boot image in MAME: ports/common/mame/run megacd $(ROMS)'
