# shellcheck shell=bash disable=SC2154
# The browser player in Chromium: its drawing against the native build's, and the size that it settles at.
sh "$root/.ci/node/install" "$build"
in_chromium() {
    NODE_PATH=$build/node/node_modules node "$root/tests/bench/browser.js" "$@"
}

chicane race --driver ai --traffic 8 --ticks 15000 -o browser-road.replay 2>/dev/null
chicane race --driver ai --track funfair --rivals 3 -o browser-stunt.replay 2>/dev/null
for kind in road stunt; do
    for size in 1280x720 1920x1080; do
        in_chromium draw "browser-$kind.replay" "$size" "$build/tests/bench-drawing" "$build/web/bench-drawing.wasm" >printed
        read -r native_ms module_ms <printed
        report "Chromium draws a $kind frame at $size in" "$module_ms" 'CPU-ms'
        report '  against the native build' "$(ratio "$native_ms" "$module_ms")" 'x its speed' '>= 0.5'
    done
    chicane export "browser-$kind.replay" --format player -o "browser-$kind.html"
    for size in 1920x1080 3840x2160; do
        in_chromium play "browser-$kind.html" "$size" >printed
        read -r rate settled <printed
        report "The $kind player at $size settles at $settled" "$rate" 'frames a second' '>= 59'
    done
done
report 'The page of that stunt race' "$(($(wc -c <browser-stunt.html) / 1000))" KB '< 2000'
