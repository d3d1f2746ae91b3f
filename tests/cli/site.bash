# A competition's site is right on disk, stays so as entries come and go, and harms nothing else.

# enter FILE [OPTION]...
enter() {
    echo '{name: Sprint, stages: {name: A, road: [{straight: 200}, {left: 200}, {straight: 200}, {right: 150}]}}' >sprint.yaml
    mkdir -p "$(dirname "$1")"
    expect 0 chicane race --track sprint.yaml --laps 2 --driver ai -o "$1" "${@:2}"
}

two_entries() {
    enter in/quick.replay --name Quick
    enter in/slow.replay --name Slow --driver classic-ai
}

publish() {
    expect "$1" chicane replay rank in --site site "${@:2}"
}

# The site's copy of a replay, without its extension.
stem_of() {
    local copy
    for copy in site/runs/*.replay; do
        if cmp -s "$copy" "$1"; then echo "${copy%.replay}"; fi
    done
}

age_site() {
    find site -type f -exec touch -d 2001-01-01 {} +
}

rewritten() {
    find site -type f -newermt 2002-01-01 | LC_ALL=C sort | xargs
}

test_a_site_is_updated_only_where_it_changed() {
    two_entries
    publish 0
    cp -r site first
    echo mine >site/notes.txt
    age_site
    publish 0
    says '0 files written'
    publish 0 --force
    equal "$(rewritten)" ''
    enter in/late.replay --name Late --driver amateur-ai --seed 3
    publish 0
    local late
    late=$(stem_of in/late.replay)
    equal "$(rewritten | xargs -n 1 | grep -v "^$late" | sed 's/[0-9a-f]\{16\}/R/' | xargs)" \
        'site/.chicane-site site/.chicane-verified site/index.html site/rounds/R-field.html'
    # What came from the cache is what a fresh run, elsewhere and on one core, makes.
    cp -r in moved
    expect 0 chicane replay rank "$PWD/moved/" --site fresh -j 1
    diff -r -x notes.txt site fresh
    rm in/late.replay
    publish 0
    says '5 removed'
    diff -r -x notes.txt site first
    equal "$(cat site/notes.txt)" mine
    rm in/*
    publish 0
    equal "$(find site -name '*.replay' -o -name '*.png')" ''
    grep -q 'no ranked entry yet' site/index.html
}

test_a_site_tells_nothing_of_the_organisers_machine() {
    two_entries
    enter secret/setup.replay --name Organiser
    enter in/sub/other.replay --name Other --laps 1
    cp in/quick.replay in/twin.replay
    cp in/slow.replay secret/damaged.replay
    damage secret/damaged.replay 3000
    ln -s "$PWD/secret/gone" in/link.replay
    expect 2 chicane replay rank "$PWD/in" in/../secret/damaged.replay --setup secret/setup.replay --site "$PWD/site"
    expect 1 grep -rlF -e "$PWD" -e secret -e in/ site --exclude='*.js' --exclude='*.png' --exclude='*.replay'
    grep -qF '>sub/other.replay<' site/index.html
    grep -qF 'it is a copy of quick.replay' site/index.html
    grep -qF '>damaged.replay<' site/index.html
    expect 0 chicane replay info --json site/runs site/rounds
    equal "$(jq -sc 'map([.name, .ticks > 0]) | sort' out)" '[["",false],["Quick",true],["Slow",true]]'
    # The published setup is all that a competitor needs.
    expect 0 chicane race --setup site/rounds/*-car1.replay --driver ai -o again.replay
    equal "$(info again.replay setup_hash)" "$(info secret/setup.replay setup_hash)"
}

test_a_site_compares_runs_as_diff_does() {
    two_entries
    publish 0
    expect 0 chicane diff --laps --json in/quick.replay in/slow.replay
    equal "$(sed -n 's/^<td class="\(gain\|loss\|level\)">\(.*\)<\/td>/\2/p' "$(stem_of in/slow.replay).html" |
        sed 's/−/-/' | awk '{ printf "%.0f\n", $1 * 1000 }' | xargs)" \
        "$(jq '.corners | group_by(.corner)[] | map(.delta_ms) | add' out | xargs)"
}

test_each_player_of_a_shared_replay_has_pages_and_the_file_is_kept_once() {
    expect 0 chicane replay rank "$ROOT/tests/golden/stored/players.replay" --site site
    local stem
    stem=$(stem_of "$ROOT/tests/golden/stored/players.replay")
    equal "$(echo site/runs/*.replay site/runs/*.js)" "$stem.replay $stem.js"
    grep -qF '<h1>Ann</h1>' "$stem.html"
    grep -qF '<h1>Bo</h1>' "$stem-1.html"
    grep -qF '"role":"ghost","car":1' "$stem-versus.html"
}

test_a_site_replaces_only_what_it_made() {
    two_entries
    mkdir site
    echo mine >site/index.html
    publish 2
    says 'site/index.html: was edited, or is not this site'
    equal "$(find site -type f) $(cat site/index.html)" 'site/index.html mine'
    publish 0 --force
    echo '/* mine */' >>site/site.css
    local slow
    slow=$(stem_of in/slow.replay)
    echo mine >>"$slow.html"
    rm in/slow.replay
    age_site
    publish 2
    says 'site/site.css: was edited'
    equal "$(rewritten)" ''
    [[ -e $slow.replay ]]
    publish 0 --force
    says "$slow.html: is no longer of the site"
    equal "$(echo "$slow"*)" "$slow.html"
    expect 2 chicane replay rank mistyped --site site
    expect 2 chicane replay rank site/runs --site site
    says "the site's own copy"
    expect 2 chicane replay rank - --site site <in/quick.replay
    [[ -n $(stem_of in/quick.replay) ]]
}

test_a_site_follows_no_link_and_no_edited_manifest() {
    two_entries
    publish 0
    cp site/site.css outside.css
    cp site/site.css site/mine.css
    local name
    for name in ../outside.css "$PWD/outside.css" runs/../../outside.css mine.css; do
        echo "$(grep ' site.css$' site/.chicane-site | cut -c 1-16) $name"
    done >lines
    cat lines >>site/.chicane-site
    publish 0 --force
    cmp outside.css site/mine.css
    ln -sf ../outside.css site/index.html
    publish 2
    publish 0 --force
    [[ ! -L site/index.html ]]
    cmp outside.css site/mine.css
    mv site/runs elsewhere
    ln -s ../elsewhere site/runs
    cp -r elsewhere before
    rm in/slow.replay
    publish 2 --force
    says 'is a link'
    diff -r elsewhere before
}

test_a_site_may_lie_among_its_entries() {
    two_entries
    expect 0 chicane replay rank in --site in/site
    rm in/slow.replay
    expect 0 chicane replay rank in --json
    equal "$(jq -r .file out)" in/quick.replay
    expect 0 chicane replay rank in --json --site in/site
    equal "$(jq -r .file out)" in/quick.replay
    rm -r in/site
    expect 0 chicane replay rank in --site in
    expect 0 chicane replay rank in --json --site in/
    equal "$(jq -r .file out)" in/quick.replay
    says '0 files written'
}

test_a_site_that_was_stopped_halfway_is_mended() {
    two_entries
    publish 0
    cp -r site first
    # A new winner rewrites the old runs' pages, and the round's cannot be written.
    enter in/best.replay --name Best --car stiletto
    chmod a-w site/rounds
    expect 2 unprivileged chicane replay rank in --site site --setup in/quick.replay --car stiletto
    chmod u+w site/rounds
    [[ -n $(stem_of in/best.replay) ]]
    echo half >site/.chicane-draft
    rm in/best.replay
    publish 0
    diff -r site first
}
