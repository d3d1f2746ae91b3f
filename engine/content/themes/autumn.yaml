# Fenced lanes, hay and barns in low golden light.
far: hills
near: forest
sun: sun
sun_height: 38
clouds: 55
haze: 35
verge: 10
colours:
  zenith: "#3f74b8"
  sky: "#9cbcd8"
  horizon: "#ffe2a0"
  cloud: "#fff0d0"
  sun: "#fff2b8"
  far: "#b49c9c"
  near: "#b8682c"
  light: "#ffecd0"
  foliage: "#f07818"
  stone: "#a89880"
  ground: "#b8a23c"
  shoulder: "#8a6a30"
  road: "#6c645e"
  line: "#fff6dc"
  kerb: "#9a2a1c"
  water: "#4a8aa8"
scenery:
  - {object: fence, offset: 3.5}
  - {object: tree, every: 16, offset: 6, spread: 8}
  - {object: poplar, every: 32, offset: 14, spread: 36}
  - {object: hay, every: 32, offset: 9, spread: 30}
  - {object: barn, every: 200, offset: 14, spread: 14}
