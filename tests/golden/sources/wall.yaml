name: Wall
models:
  - name: wall
    lanes: {section: road, path: {straight: 64}}
    obj: wall.obj
tiles:
  - {at: [1, 9], model: start}
  - {model: straight, count: 2}
  - wall
  - {model: straight, count: 2}
  - finish
