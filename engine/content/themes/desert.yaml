# Cactus and rock spires at noon.
far: mountains
near: mesas
sun: sun
sun_height: 92
clouds: 10
haze: 20
verge: 20
colours:
  zenith: "#1668d8"
  sky: "#58b6f0"
  horizon: "#fff4d0"
  cloud: "#ffffff"
  sun: "#ffffff"
  far: "#c9a2b4"
  near: "#d08f62"
  light: "#fffaf0"
  foliage: "#3f9440"
  stone: "#d8955a"
  ground: "#ecc474"
  shoulder: "#d0a055"
  road: "#837a74"
  line: "#ffd83a"
  kerb: "#d8501e"
  water: "#3aa0b0"
scenery:
  - {object: cactus, every: 24, offset: 3.5, spread: 8}
  - {object: cactus, every: 24, offset: 12, spread: 40}
  - {object: bush, every: 24, offset: 3, spread: 30, size: 60}
  - {object: rock, every: 56, offset: 6, spread: 30}
  - {object: spire, every: 104, offset: 22, spread: 60, size: 130}
  - {object: fuel-sign, side: left, every: 424, offset: 5}
