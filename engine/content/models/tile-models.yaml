# The built-in tile models, and the cross-sections that their roads are swept from.
# Lengths are in metres: X is east, Y up and Z south, from the middle of a model's floor.
sections:
  - name: road
    points: [[-7.5, 0.06, kerb, line], [-6.7, 0.06, tarmac], [-0.15, 0.06, line, tarmac], [0.15, 0.06, tarmac],
             [6.7, 0.06, kerb, line], [7.5, 0.06]]
  - name: unmarked
    points: [[-7.5, 0.06, tarmac], [7.5, 0.06]]
  - name: deck
    points: [[-7.9, -1, stone], [-7.9, 1.3, kerb, line], [-7.5, 1.3, stone], [-7.5, 0.06, tarmac],
             [-0.15, 0.06, line, tarmac], [0.15, 0.06, tarmac], [7.5, 0.06, stone], [7.5, 1.3, kerb, line],
             [7.9, 1.3, stone], [7.9, -1, stone], [-7.9, -1]]
  - name: embankment
    points: [[-7.9, floor, stone], [-7.9, 1.3, kerb, line], [-7.5, 1.3, stone], [-7.5, 0.06, tarmac],
             [-0.15, 0.06, line, tarmac], [0.15, 0.06, tarmac], [7.5, 0.06, stone], [7.5, 1.3, kerb, line],
             [7.9, 1.3, stone], [7.9, floor]]
  - name: girders
    points: [[-8, 1.3, "#d8402a", "#a82c20"], [-8, 4], [8, 4, "#d8402a", "#a82c20"], [8, 1.3]]
  - name: banking
    points: [[-7.5, floor, stone], [-7.5, 0.06, kerb, line], [-6.7, 0.06, tarmac], [-0.15, 0.06, line, tarmac],
             [0.15, 0.06, tarmac], [6.7, 0.06, kerb, line], [7.5, 0.06]]
  - name: stunt
    points: [[-6.5, 0.06, "#ffd21e", "#e8301e"], [-5.3, 0.06, tarmac], [-0.15, 0.06, line, tarmac], [0.15, 0.06, tarmac],
             [5.3, 0.06, "#ffd21e", "#e8301e"], [6.5, 0.06]]
  - name: tunnel
    points: [[-7.6, 0, stone], [-7.6, 6, "#ffe9a8", stone], [-6.8, 7, stone], [-4, 9, stone], [4, 9, stone],
             [6.8, 7, "#ffe9a8", stone], [7.6, 6, stone], [7.6, 0]]
  - name: pipe
    points: [[0, 14.6, "#3d8fe0", "#cfe6fa"], [-2, 14.6, "#3d8fe0", "#cfe6fa"], [-5.3, 12.7, "#3d8fe0", "#cfe6fa"],
             [-7.3, 9.3, "#3d8fe0", "#cfe6fa"], [-7.3, 5.4, "#3d8fe0", "#cfe6fa"], [-5.3, 2, tarmac], [-2, 0.06, tarmac],
             [2, 0.06, tarmac], [5.3, 2, "#3d8fe0", "#cfe6fa"], [7.3, 5.4, "#3d8fe0", "#cfe6fa"],
             [7.3, 9.3, "#3d8fe0", "#cfe6fa"], [5.3, 12.7, "#3d8fe0", "#cfe6fa"], [2, 14.6, "#3d8fe0", "#cfe6fa"], [0, 14.6]]
  - name: trough
    points: [[-7.3, 5.4, "#3d8fe0", "#cfe6fa"], [-5.3, 2, tarmac], [-2, 0.06, tarmac], [2, 0.06, tarmac],
             [5.3, 2, "#3d8fe0", "#cfe6fa"], [7.3, 5.4]]
  - name: flat-trough
    points: [[-7.5, 0.06, kerb, line], [-6.7, 0.06, tarmac], [-2, 0.06, tarmac], [2, 0.06, tarmac],
             [6.7, 0.06, kerb, line], [7.5, 0.06]]
  - name: hump
    points: [[-5.3, 0.06, "#ffd21e", "#30303a"], [5.3, 0.06]]
  - name: trench
    points: [[-32, 28, grass], [-15, 28, "#8c7a66", "#806e5c"], [-10, 0, grass], [10, 0, "#8c7a66", "#806e5c"], [15, 28, grass], [32, 28]]

models:
  # Roads
  - name: start
    purpose: start
    lanes: {section: road, path: {straight: 64}}
    faces: {paint: line, corners: [[-6.7, 0.09, -31], [6.7, 0.09, -31], [6.7, 0.09, -32], [-6.7, 0.09, -32]]}
    boxes: [{at: [-10, 0, -31], size: [1, 8, 1], paint: unseen}, {at: [10, 0, -31], size: [1, 8, 1], paint: unseen}]
    props: [{object: gantry, at: [0, 0, -31]}, {object: start_banner, at: [0, 0, -30.5]}]
  - name: finish
    purpose: finish
    lanes: {section: road, path: {straight: 64}}
    faces: {paint: line, corners: [[-6.7, 0.09, 32], [6.7, 0.09, 32], [6.7, 0.09, 31], [-6.7, 0.09, 31]]}
    boxes: [{at: [-10, 0, 31], size: [1, 8, 1], paint: unseen}, {at: [10, 0, 31], size: [1, 8, 1], paint: unseen}]
    props: [{object: gantry, at: [0, 0, 31]}, {object: goal_banner, at: [0, 0, 31.5]}]
  - {name: straight, lanes: {section: road, path: {straight: 64}}}
  - {name: right, lanes: {section: road, path: {right: 90}}}
  - {name: left, mirrors: right}
  - {name: wide-right, cells: [2, 2], lanes: {section: road, path: {right: 90, radius: 96}}}
  - {name: wide-left, mirrors: wide-right}
  - name: chicane-right
    cells: [2, 2]
    lanes: {section: road, path: [{right: 53.13, radius: 80}, {left: 53.13, radius: 80}]}
  - {name: chicane-left, mirrors: chicane-right}
  - name: crossroads
    lanes:
      - {section: unmarked, path: {straight: 64}}
      - {section: unmarked, from: [-32, 0, 0], facing: east, path: {straight: 64}}
  - name: split-right
    lanes: [{section: unmarked, path: {straight: 64}}, {section: unmarked, path: {right: 90}}]
  - {name: split-left, mirrors: split-right}
  - name: wide-split-right
    cells: [2, 2]
    lanes: [{section: unmarked, path: {straight: 128}}, {section: unmarked, path: {right: 90, radius: 96}}]
  - {name: wide-split-left, mirrors: wide-split-right}
  - name: slalom
    lanes: {room: 0, path: [{straight: 16, shift: -0.6}, {straight: 32, shift: 1.2}, {straight: 16, shift: -0.6}]}
    sweeps: {section: road, path: {straight: 64}}
    boxes:
      - {at: [4.1, 0, 16], size: [4.6, 2, 1.9], paint: "#ff8a14"}
      - {at: [-4.1, 0, -16], size: [4.6, 2, 1.9], paint: "#ff8a14"}
  - name: tunnel
    lanes: {section: road, path: {straight: 64}}
    sweeps: {section: tunnel, path: {straight: 64}}
  - name: highway
    lanes:
      - {section: road, joints: highway, from: [15, 0, 32], path: {straight: 64}}
      - {section: road, joints: highway, from: [-15, 0, 32], path: {straight: 64}}
    boxes: {size: [14, 1.5, 64]}
  - name: highway-mouth
    lanes:
      - {section: unmarked, joints: [plain, highway], path: {straight: 64, shift: 15}}
      - {section: unmarked, joints: [plain, highway], path: {straight: 64, shift: -15}}

  # Banking
  - {name: bank-left-up, lanes: {section: banking, room: 3, path: {straight: 64, climb: 3.6, ease: both, bank: [0, 28]}}}
  - {name: bank-right-up, mirrors: bank-left-up}
  - {name: banked, lanes: {section: banking, room: 3, from: [0, 3.6, 32], path: {straight: 64, bank: 28}}}
  - name: banked-right
    cells: [2, 2]
    lanes: {section: banking, room: 3, from: [-32, 3.6, 64], path: {right: 90, radius: 96, bank: 28}}
  - {name: banked-left, mirrors: banked-right}

  # Ramps and bridges
  - name: ramp
    lanes: {section: deck, joints: [plain, raised], room: 2, path: &ramp {straight: 64, climb: 28, ease: start}}
    boxes: {at: [0, 0, -28], size: [9, 24.5, 2]}
  - name: bridge-ramp
    lanes: {section: deck, joints: [plain, raised], room: 2, path: *ramp}
    sweeps: {section: girders, path: *ramp}
  - name: solid-ramp
    lanes: {section: embankment, joints: [plain, raised], room: 2, path: *ramp}
    faces: {corners: [[-7.9, 0, -31.9], [7.9, 0, -31.9], [7.9, 27.8, -31.9], [-7.9, 27.8, -31.9]]}
  - name: raised
    lanes: &deck {section: deck, joints: raised, room: 3, from: [0, 28, 32], path: {straight: 64}}
    boxes: {size: [9, 27, 2]}
  - {name: span, lanes: *deck}
  - name: solid-raised
    lanes: {section: embankment, joints: raised, room: 3, from: [0, 28, 32], path: {straight: 64}}
    faces:
      - {corners: [[-7.9, 0, -31.9], [7.9, 0, -31.9], [7.9, 27.8, -31.9], [-7.9, 27.8, -31.9]]}
      - {corners: [[-7.9, 0, 31.9], [7.9, 0, 31.9], [7.9, 27.8, 31.9], [-7.9, 27.8, 31.9]]}
  - name: overpass
    lanes: [*deck, {section: road, from: [-32, 0, 0], facing: east, path: {straight: 64}}]
  - name: raised-right
    cells: [2, 2]
    lanes: {section: deck, joints: raised, room: 3, from: [-32, 28, 64], path: {right: 90, radius: 96}}
    boxes: {at: [-3.9, 0, -3.9], size: [4, 27, 4]}
  - {name: raised-left, mirrors: raised-right}
  - name: bridgehead
    lanes: {section: deck, joints: [plain, raised], room: 3, from: [0, 28, 32], path: {straight: 64}}
  - name: spiral-right
    cells: [2, 2]
    lanes:
      joints: [plain, raised]
      room: 2
      path: [{straight: 64, section: road}, {right: 360, radius: 32, climb: 28, ease: both, section: deck}, {straight: 64}]
    boxes: {size: [5, 27, 5]}
  - {name: spiral-left, mirrors: spiral-right}
  - {name: span-right, cells: [2, 2], lanes: {section: deck, joints: raised, room: 3, from: [-32, 28, 64], path: {right: 90, radius: 96}}}
  - {name: span-left, mirrors: span-right}
  - {name: climbing-right, lanes: {section: deck, room: 2, path: {right: 90, climb: 7}}}
  - {name: climbing-left, mirrors: climbing-right}
  # A jump from level road is given one of these, in its gap.
  - name: lip
    lanes: {section: stunt, joints: raised, room: 0, from: [0, 28, 32], path: {straight: 22, climb: 5, ease: start}}
  # The editor ends an unfinished road with these, so that it can be driven.
  - {name: run-out, lanes: {path: {straight: 64}}}

  # Stunts
  - name: loop
    cells: [1, 2]
    lanes:
      section: road
      room: 0
      path: [{straight: 64, shift: -7.5, becomes: stunt}, {loop: 28, shift: 15}, {straight: 64, shift: -7.5, becomes: road}]
  - name: corkscrew
    cells: [1, 2]
    lanes: {section: stunt, room: 0, path: {straight: 128, twist: 7}}
  - {name: pipe, lanes: {section: pipe, joints: pipe, room: 0, path: {straight: 64}}}
  - name: pipe-mouth
    lanes:
      joints: [plain, pipe]
      room: 0
      path: [{straight: 32, section: flat-trough, becomes: trough}, {straight: 32, section: pipe}]
  - name: pipe-hump
    lanes:
      joints: pipe
      room: 0
      path: [{straight: 14}, {straight: 18, climb: 1.6, ease: both}, {straight: 18, climb: -1.6, ease: both}, {straight: 14}]
    sweeps:
      - {section: pipe, path: {straight: 64}}
      - {section: hump, from: [0, 0.02, 18], path: [{straight: 18, climb: 1.6, ease: both}, {straight: 18, climb: -1.6, ease: both}]}

  # Land
  - name: hill
    purpose: ground
    faces: {paint: grass, corners: [[-32, 28, 32], [32, 28, 32], [32, 28, -32], [-32, 28, -32]]}
  - name: slope
    purpose: ground
    faces: {paint: grass, corners: [[-32, 0, 32], [32, 0, 32], [32, 28, -32], [-32, 28, -32]]}
  - name: hill-tip
    purpose: ground
    faces: {paint: grass, corners: [[-32, 0, 32], [32, 0, -32], [-32, 28, -32]]}
  - name: hill-hollow
    purpose: ground
    faces:
      - {paint: grass, corners: [[-32, 28, 32], [32, 28, -32], [-32, 28, -32]]}
      - {paint: grass, corners: [[-32, 28, 32], [32, 0, 32], [32, 28, -32]]}
  - {name: slope-road, lanes: {section: road, room: 3, path: {straight: 64, climb: 28}}}
  - {name: water, faces: {paint: water, corners: [[-32, 0.02, 32], [32, 0.02, 32], [32, 0.02, -32], [-32, 0.02, -32]]}}
  - {name: shore, faces: {paint: water, corners: [[-32, 0.02, 32], [32, 0.02, 32], [-32, 0.02, -32]]}}
  - {name: hill-foot, purpose: ground, faces: {paint: grass, corners: [[-32, 28, 32], [32, 0, 32], [32, 28, -32]]}}
  - {name: water-side, faces: {paint: water, corners: [[-32, 0.02, 32], [32, 0.02, 32], [32, 0.02, -12], [-32, 0.02, -12]]}}
  - {name: water-corner, faces: {paint: water, corners: [[-32, 0.02, 12], [12, 0.02, -32], [-32, 0.02, -32]]}}
  - {name: water-bend, faces: {paint: water, corners: [[32, 0.02, 32], [32, 0.02, -32], [-12, 0.02, -32], [-32, 0.02, -12], [-32, 0.02, 32]]}}

  # Cliffs and cuttings
  - name: cliff
    faces:
      - {paint: &rock "#8c7a66", corners: [[-32, 0, -32], [32, 0, -32], [32, 11, -32], [-32, 11, -32]]}
      - {paint: &dark-rock "#806e5c", corners: [[-32, 11, -32], [32, 11, -32], [32, 17, -32], [-32, 17, -32]]}
      - {paint: *rock, corners: [[-32, 17, -32], [32, 17, -32], [32, 28, -32], [-32, 28, -32]]}
  - {name: cliff-right, faces: {paint: *rock, corners: [[-32, 0, -32], [32, 0, -32], [32, 28, -32]]}}
  - {name: cliff-left, mirrors: cliff-right}
  - name: ledge
    purpose: ground
    faces:
      - &ledge {paint: grass, corners: [[-10, 0, 32], [10, 0, 32], [10, 0, -32], [-10, 0, -32]]}
      - {paint: *rock, corners: [[10, 0, 32], [14, 14, 32], [14, 14, -32], [10, 0, -32]]}
      - {paint: *dark-rock, corners: [[14, 14, 32], [18, 28, 32], [18, 28, -32], [14, 14, -32]]}
      - {paint: grass, corners: [[18, 28, 32], [32, 28, 32], [32, 28, -32], [18, 28, -32]]}
  - name: ledge-right
    purpose: ground
    faces:
      - *ledge
      - {paint: *rock, corners: [[10, 0, 32], [18, 0, 32], [18, 28, -32], [10, 0, -32]]}
      - {paint: grass, corners: [[18, 0, 32], [32, 0, 32], [32, 28, -32], [18, 28, -32]]}
  - {name: ledge-left, mirrors: ledge-right}
  - name: ledge-foot
    purpose: ground
    faces:
      - {paint: *rock, corners: [[-18, 0, 32], [-10, 28, 32], [-10, 28, -32], [-18, 0, -32]]}
      - {paint: grass, corners: [[-32, 0, 32], [-18, 0, 32], [-18, 0, -32], [-32, 0, -32]]}
  - name: ledge-foot-right
    purpose: ground
    faces:
      - {paint: *rock, corners: [[-10, 28, 32], [-10, 28, -32], [-18, 0, -32], [-18, 28, 32]]}
      - {paint: grass, corners: [[-32, 28, 32], [-18, 28, 32], [-18, 0, -32], [-32, 0, -32]]}
  - {name: ledge-foot-left, mirrors: ledge-foot-right}
  - {name: trench, purpose: ground, sweeps: {section: trench, path: {straight: 64}}}
  - name: tunnel-mouth
    purpose: ground
    sweeps: {section: tunnel, from: [0, 0, 8], path: {straight: 40}}
    faces:
      - {paint: grass, corners: [[-32, 0, 32], [-7.6, 0, 32], [-7.6, 28, -32], [-32, 28, -32]]}
      - {paint: grass, corners: [[7.6, 0, 32], [32, 0, 32], [32, 28, -32], [7.6, 28, -32]]}
      - {paint: grass, corners: [[-7.6, 10.5, 8], [7.6, 10.5, 8], [7.6, 28, -32], [-7.6, 28, -32]]}
      - {corners: [[-7.6, 0, 32], [-7.6, 0, 8], [-7.6, 10.5, 8]]}
      - {corners: [[7.6, 0, 32], [7.6, 0, 8], [7.6, 10.5, 8]]}
      - {corners: [[-7.6, 9, 8], [7.6, 9, 8], [7.6, 10.5, 8], [-7.6, 10.5, 8]]}
      - {corners: [[-7.6, 6, 8], [-4, 9, 8], [-7.6, 9, 8]]}
      - {corners: [[7.6, 6, 8], [4, 9, 8], [7.6, 9, 8]]}

  # Walls
  - name: wall
    boxes:
      - {size: [6, 16, 64], paint: &masonry "#b8ac94"}
      - {at: [0, 16, -24], size: &merlon [6, 3, 8], paint: *masonry}
      - {at: [0, 16, -8], size: *merlon, paint: *masonry}
      - {at: [0, 16, 8], size: *merlon, paint: *masonry}
      - {at: [0, 16, 24], size: *merlon, paint: *masonry}
  - name: wall-corner
    boxes:
      - {at: [0, 0, -20], size: [6, 16, 24], paint: *masonry}
      - {at: [20, 0, 0], size: [24, 16, 6], paint: *masonry}
      - {size: [16, 24, 16], paint: *masonry}
      - {at: [0, 24, 0], size: [19, 3, 19], paint: *rock}
  - name: wall-gate
    boxes:
      - {at: [0, 0, -26], size: [6, 16, 12], paint: *masonry}
      - {at: [0, 0, 26], size: [6, 16, 12], paint: *masonry}
      - {at: [0, 0, -15], size: [10, 24, 10], paint: *masonry}
      - {at: [0, 0, 15], size: [10, 24, 10], paint: *masonry}
      - {at: [0, 15, 0], size: [6, 5, 20], paint: *rock}

  # Scenery
  - name: palms
    props: [{object: palm, size: 200}, {object: palm, at: [-15, 0, 11], size: 150, facing: east}, {object: bush, at: [9, 0, 6], size: 200}]
  - name: cacti
    props: [{object: cactus, size: 220}, {object: cactus, at: [14, 0, -12], size: 140, facing: east}, {object: rock, at: [-10, 0, 9], size: 150}]
  - name: pines
    props: [{object: pine, size: 230}, {object: pine, at: [-14, 0, 12], size: 160}, {object: pine, at: [13, 0, 15], size: 130}]
  - name: trees
    props: [{object: tree, size: 220}, {object: poplar, at: [16, 0, -13], size: 170}, {object: bush, at: [-12, 0, 10], size: 200}]
  - name: tennis-court
    faces: {paint: "#c8643c", corners: [[-9, 0.06, 18], [9, 0.06, 18], [9, 0.06, -18], [-9, 0.06, -18]]}
    boxes: {size: [13, 1.1, 0.2], paint: line}
    props: [{object: lamp, at: [10, 0, 0], size: 150}, {object: parasol, at: [-12, 0, 6], size: 150}]
  - name: filling-station
    faces: {paint: tarmac, corners: [[-20, 0.06, 16], [20, 0.06, 16], [20, 0.06, -24], [-20, 0.06, -24]]}
    boxes:
      - {at: [0, 0, 9], size: [22, 6, 10], paint: "#f0ece0"}
      - {at: [0, 6, -6], size: [24, 1.2, 20], paint: "#e8301e"}
      - {at: [-6, 0, -10], size: [1.2, 6, 1.2], paint: line}
      - {at: [6, 0, -10], size: [1.2, 6, 1.2], paint: line}
    props: {object: fuel_sign, at: [18, 0, -20], size: 150, facing: south}
  - {name: barn, props: [{object: barn, size: 220}, {object: hay, at: [18, 0, -14], size: 200}]}
  - {name: office, props: {object: tower, size: 200}}
  - {name: windmill, props: {object: windmill, size: 200, facing: south}}
  - {name: ship, props: {object: boat, size: 400, facing: east}}
  - {name: diner, props: [{object: villa, size: 180}, {object: neon_sign, at: [15, 0, -15], size: 150, facing: south}]}
  - {name: grandstand, props: [{object: grandstand, at: [-18, 0, -9], size: 200}, {object: grandstand, at: [-18, 0, 9], size: 200}]}
  - {name: parked-car, props: {object: wedge}}
  - name: church
    boxes: [{at: [0, 0, 6], size: [14, 10, 28], paint: "#f0ece0"}, {at: [0, 0, -12], size: [8, 22, 8], paint: "#f0ece0"}]
    faces:
      - {paint: &roof "#a8442c", corners: [[-7, 10, 20], [0, 16, 20], [0, 16, -8], [-7, 10, -8]]}
      - {paint: *roof, corners: [[7, 10, 20], [0, 16, 20], [0, 16, -8], [7, 10, -8]]}
      - {paint: "#f0ece0", corners: [[-7, 10, 20], [7, 10, 20], [0, 16, 20]]}
      - {paint: *roof, corners: [[-4, 22, -8], [4, 22, -8], [0, 34, -12]]}
      - {paint: *roof, corners: [[4, 22, -8], [4, 22, -16], [0, 34, -12]]}
      - {paint: *roof, corners: [[4, 22, -16], [-4, 22, -16], [0, 34, -12]]}
      - {paint: *roof, corners: [[-4, 22, -16], [-4, 22, -8], [0, 34, -12]]}
  - {name: billboard, props: {object: billboard, size: 250}}
  - {name: flagpole, props: {object: flag, size: 400}}
  - name: temple
    boxes:
      - {size: [24, 1.5, 38], paint: &marble "#e6e0d0"}
      - {at: [0, 1.5, 0], size: [11, 11, 22], paint: *masonry}
      - {at: [0, 12.5, 0], size: [22, 2, 36], paint: *marble}
      - {at: [-9, 1.5, -16], size: &column [1.8, 11, 1.8], paint: *marble}
      - {at: [-9, 1.5, -8], size: *column, paint: *marble}
      - {at: [-9, 1.5, 0], size: *column, paint: *marble}
      - {at: [-9, 1.5, 8], size: *column, paint: *marble}
      - {at: [-9, 1.5, 16], size: *column, paint: *marble}
      - {at: [9, 1.5, -16], size: *column, paint: *marble}
      - {at: [9, 1.5, -8], size: *column, paint: *marble}
      - {at: [9, 1.5, 0], size: *column, paint: *marble}
      - {at: [9, 1.5, 8], size: *column, paint: *marble}
      - {at: [9, 1.5, 16], size: *column, paint: *marble}
      - {at: [-3, 1.5, -16], size: *column, paint: *marble}
      - {at: [-3, 1.5, 16], size: *column, paint: *marble}
      - {at: [3, 1.5, -16], size: *column, paint: *marble}
      - {at: [3, 1.5, 16], size: *column, paint: *marble}
    faces:
      - {paint: *roof, corners: [[-11, 14.5, 18], [0, 18.5, 18], [0, 18.5, -18], [-11, 14.5, -18]]}
      - {paint: *roof, corners: [[11, 14.5, 18], [0, 18.5, 18], [0, 18.5, -18], [11, 14.5, -18]]}
      - {paint: *marble, corners: [[-11, 14.5, 18], [11, 14.5, 18], [0, 18.5, 18]]}
      - {paint: *marble, corners: [[-11, 14.5, -18], [11, 14.5, -18], [0, 18.5, -18]]}
