# Black rock, dead trees and a lake of lava.
far: volcanoes
near: mountains
sun: none
clouds: 80
haze: 40
water: left
verge: 11
colours:
  zenith: "#1a0810"
  sky: "#6a1418"
  horizon: "#ff7426"
  cloud: "#54202a"
  sun: "#ffb060"
  far: "#5a1c24"
  near: "#2c1218"
  light: "#ffb496"
  foliage: "#5a3a2a"
  stone: "#54444c"
  ground: "#33262a"
  shoulder: "#4c3030"
  road: "#3c343c"
  line: "#ffc878"
  kerb: "#ff5a14"
  water: "#ff6a10"
scenery:
  - {object: dead-tree, side: right, every: 24, offset: 3.5, spread: 18}
  - {object: dead-tree, side: left, every: 40, offset: 3.5, spread: 5}
  - {object: rock, every: 32, offset: 3, spread: 6}
  - {object: spire, every: 48, offset: 14, spread: 44}
  - {object: cliff, side: right, every: 72, offset: 18, spread: 30}
  - {object: arch, every: 600, offset: 2.5}
