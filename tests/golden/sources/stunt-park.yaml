# Each kind of stunt and of mishap, close together, with a model and a section of its own.
name: Stunt Park
theme: canyon
tiles:
  - {at: [1, 10], model: start}
  - straight
  - loop
  - ramp
  - {model: ramp, reversed: yes, gap: yes}
  - {model: right, surface: dirt}
  - right
  - pipe-mouth
  - pipe-hump
  - {model: pipe-mouth, reversed: yes}
  - split-left
  - {model: straight, surface: ice}
  - {at: [3, 7], model: right, facing: east}
  - gully
  - right
  - {at: [2, 9], model: split-right, facing: north}
  - {at: [2, 10], model: straight, facing: south}
  - right
  - right
  - {at: [0, 4], to: [0, 9], model: water}
  - {at: [3, 10], model: barn}
sections:
  - {name: gutter, points: [[-8, 2, "#40c060"], [-4, 0.06, tarmac], [4, 0.06, "#40c060"], [8, 2]]}
models:
  - name: gully
    lanes: {room: 1, section: gutter, path: {straight: 64}}
