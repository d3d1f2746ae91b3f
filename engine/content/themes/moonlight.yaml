# A salt plain with glowing crystals under the stars.
far: peaks
near: dunes
sun: moon
sun_height: 48
clouds: 0
haze: 30
stars: 100
verge: 18
colours:
  zenith: "#020620"
  sky: "#08305c"
  horizon: "#1fb0a8"
  cloud: "#1c4a70"
  sun: "#f0fff8"
  far: "#14587c"
  near: "#0c3858"
  light: "#9cc8f0"
  foliage: "#48f0e0"
  stone: "#4a6a98"
  ground: "#6f9cc4"
  shoulder: "#4f7aa8"
  road: "#222c4c"
  line: "#a8fff0"
  kerb: "#9a5aff"
  water: "#0c4a80"
scenery:
  - {object: crystal, every: 24, offset: 3.5, spread: 7}
  - {object: crystal, every: 32, offset: 13, spread: 46, size: 210}
  - {object: rock, every: 48, offset: 5, spread: 30}
  - {object: lantern, every: 48, offset: 2.4}
