# A road with scenery and signs of its own: see chicane-track(5).
#   chicane race --track farm-road.yaml
name: Farm Road
objects:
  - {name: water tower, obj: farm-tower.obj}
  - {name: barn gate, obj: farm-gate.obj, placing: spanning}
  - {name: arrow, obj: farm-arrow.obj, collider: soft}
  - {name: eggs, words: [FRESH EGGS, NEXT FARM], paint: "#1c54d0"}
stages:
  - name: Farm
    theme: meadow
    scenery:
      - {object: tree, every: 64, offset: 16, spread: 24}
      - {object: water tower, side: left, every: 128, first: 64, offset: 4}
      - {object: eggs, side: right, every: 128, first: 32, offset: 2}
    road:
      - {straight: 320, scenery: [{object: barn gate, every: 320, first: 160, offset: 1}]}
      - {right: 320, radius: 300, chevrons: no, scenery: [{object: arrow, side: left, every: 32, offset: 2}]}
      - {straight: 240, hump: 4}
      - {left: 320, radius: 400}
