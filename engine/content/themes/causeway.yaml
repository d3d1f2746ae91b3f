# A long bridge over the sea at sunset.
far: islands
near: none
sun: sun
sun_height: 14
clouds: 60
haze: 35
water: both
verge: 4
colours:
  zenith: "#3a2a86"
  sky: "#e05a86"
  horizon: "#ffc45a"
  cloud: "#ff9a86"
  sun: "#fff0a0"
  far: "#a8508c"
  near: "#6a3478"
  light: "#ffcfb4"
  foliage: "#3a7a4a"
  stone: "#c0a8a8"
  ground: "#9a8090"
  shoulder: "#86707e"
  road: "#58485e"
  line: "#ffe8c8"
  kerb: "#ff6a2a"
  water: "#7a4aa8"
scenery:
  - {object: rail, offset: 2.2}
  - {object: lamp, every: 40, offset: 3}
  - {object: pylon, every: 232, offset: 3}
  - {object: boat, every: 120, offset: 24, spread: 90}
  - {object: lighthouse, side: left, every: 680, offset: 36}
