# A stunt track with a section, a model and a shape of its own.
name: Stored Stunts
theme: desert
cells: [12, 14]
sections:
  - {name: plank, points: [[-6, 0.06, "#c08040", tarmac], [6, 0.06]]}
models:
  - name: kicker
    lanes: {section: plank, room: 1, path: {straight: 64}}
    obj: kicker.obj
    materials: {name: Top, paint: "#ff8a14"}
    boxes: {at: [20, 0, 0], size: [2, 6, 2], paint: stone}
    props: {object: cactus, at: [-20, 0, 0], size: 150, facing: east}
tiles:
  - {at: [2, 12], model: start}
  - {model: straight, count: 2}
  - ramp
  - {model: ramp, reversed: yes, gap: yes}
  - {model: straight, surface: dirt}
  - kicker
  - straight
  - wide-right
  - finish
  - {at: [5, 8], to: [6, 9], model: hill}
  - {at: [5, 8], model: windmill, height: 1, facing: south}
