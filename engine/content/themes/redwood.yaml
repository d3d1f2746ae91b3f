# Giant trees in a green mist.
far: forest
near: forest
sun: none
clouds: 0
haze: 75
verge: 12
colours:
  zenith: "#4f9aa8"
  sky: "#9fd0c0"
  horizon: "#e4f2cc"
  cloud: "#f0fae8"
  sun: "#ffffe0"
  far: "#7fb49c"
  near: "#3f7d5c"
  light: "#e6f5dc"
  foliage: "#1f7a3c"
  stone: "#7d8a78"
  ground: "#2f6b30"
  shoulder: "#5c4a2c"
  road: "#565a56"
  line: "#f5e27a"
  kerb: "#7a4a26"
  water: "#2f7f86"
scenery:
  - {object: redwood, every: 24, offset: 3.5, spread: 4}
  - {object: redwood, every: 32, offset: 12, spread: 34}
  - {object: bush, every: 16, offset: 2.5, spread: 10}
  - {object: pine, every: 56, offset: 7, spread: 14}
  - {object: rock, every: 88, offset: 4, spread: 8, size: 70}
