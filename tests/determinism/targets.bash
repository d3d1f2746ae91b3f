# The matrix. To add a platform, add a line to `describe`, and its name to ALL_TARGETS.
# shellcheck disable=SC2034

ALL_TARGETS=(gcc-O0 gcc-O3 clang-O0 clang-O3 i686 aarch64 neon arm riscv64 powerpc s390x m68k sh2 wasm simd128)

# linux TRIPLET QEMU-CPU
linux() {
    compile=("$1-gcc" -O2 -static ports/probe/platforms/posix.c)
    launch=("qemu-$2")
}

sh2_compile() {
    # The output comes last, after -o.
    bash ports/32x/toolchain/sh2-build "${@: -1}" "${@:1:$#-2}"
}

# Sets `about`, `compile` (to be followed by flags, sources and -o PROGRAM) and `launch`.
describe() {
    local bare=ports/probe/platforms/bare.c
    launch=()
    case $1 in
    gcc-O[0-3] | clang-O[0-3])
        about="$(uname -m), ${1/-/ -}"
        compile=("${1%-*}" "-${1#*-}" ports/probe/platforms/posix.c)
        ;;
    i686) about='32-bit x86' && linux i686-linux-gnu i386 ;;
    aarch64) about='64-bit ARM' && linux aarch64-linux-gnu aarch64 ;;
    neon)
        about='64-bit ARM, drawing in NEON' && linux aarch64-linux-gnu aarch64
        compile+=(-DPROBE_VECTORS ports/pc/vector/*.c)
        ;;
    arm) about='32-bit ARM' && linux arm-linux-gnueabihf arm ;;
    riscv64) about='64-bit RISC-V' && linux riscv64-linux-gnu riscv64 ;;
    powerpc) about='32-bit PowerPC, big-endian' && linux powerpc-linux-gnu ppc ;;
    s390x) about='64-bit IBM Z, big-endian' && linux s390x-linux-gnu s390x ;;
    m68k) about='68020, big-endian' && linux m68k-linux-gnu m68k ;;
    sh2)
        about='SH-2, big-endian'
        compile=(sh2_compile -O2 "$bare" ports/probe/platforms/sh2.s)
        launch=(qemu-sh4eb)
        ;;
    wasm | simd128)
        about='WebAssembly in Node'
        # shellcheck disable=SC2054
        compile=(clang --target=wasm32 -O2 -ffreestanding -nostdlib "$bare"
            -Wl,--no-entry,--export=probe_main,--import-undefined,--stack-first,-z,stack-size=1048576)
        if [[ $1 == simd128 ]]; then
            about='WebAssembly, drawing in SIMD'
            compile+=(-msimd128 -DPROBE_VECTORS ports/pc/vector/*.c)
        fi
        launch=(node ports/probe/platforms/wasm.js)
        ;;
    *)
        echo "unknown target '$1'; choose from ${ALL_TARGETS[*]}" >&2
        return 2
        ;;
    esac
}
