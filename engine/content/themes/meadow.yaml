# Flat green farmland, flower fields and windmills.
far: hills
near: forest
sun: none
clouds: 100
haze: 25
verge: 14
colours:
  zenith: "#2a6fdc"
  sky: "#6db8f5"
  horizon: "#dcf2f5"
  cloud: "#ffffff"
  sun: "#fffbe0"
  far: "#86b9c9"
  near: "#4d9e5c"
  light: "#ffffff"
  foliage: "#3aa332"
  stone: "#b9b2a0"
  ground: "#62bd3e"
  shoulder: "#9bb054"
  road: "#7b7c80"
  line: "#ffffff"
  kerb: "#2a62d8"
  water: "#3d9bd6"
scenery:
  - {object: flowers, every: 8, offset: 6}
  - {object: flowers, every: 8, offset: 14}
  - {object: poplar, every: 32, offset: 3}
  - {object: windmill, every: 152, offset: 22, spread: 16}
  - {object: tree, every: 40, offset: 24, spread: 50}
  - {object: cottage, side: left, every: 232, offset: 24, spread: 8}
