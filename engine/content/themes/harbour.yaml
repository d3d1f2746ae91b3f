# Quays, cranes and containers under a heavy evening sky.
far: hills
near: city
sun: none
clouds: 100
haze: 40
water: right
verge: 15
colours:
  zenith: "#2f3f66"
  sky: "#7f8fae"
  horizon: "#f2cfa2"
  cloud: "#c2bfd0"
  sun: "#fff0c8"
  far: "#7c86a4"
  near: "#4f5a78"
  light: "#f2e6dc"
  foliage: "#4f8a4a"
  stone: "#9a9ca4"
  ground: "#8d8f94"
  shoulder: "#75777c"
  road: "#4c4f58"
  line: "#ffe066"
  kerb: "#1c1c22"
  water: "#35688a"
scenery:
  - {object: containers, side: left, every: 16, offset: 6, spread: 5}
  - {object: containers, side: left, every: 24, offset: 18, spread: 22}
  - {object: crane, side: right, every: 80, offset: 5}
  - {object: lamp, every: 40, offset: 2.5}
  - {object: containers, side: right, every: 80, first: 56, offset: 7}
  - {object: boat, side: right, every: 184, offset: 40, spread: 50, size: 140}
  - {object: overpass, every: 520, offset: 3}
