# Ruined colonnades and pyramids in a sandy haze.
far: dunes
near: dunes
sun: sun
sun_height: 55
clouds: 0
haze: 45
verge: 16
colours:
  zenith: "#2a8ca8"
  sky: "#8fd0c4"
  horizon: "#ffe8a8"
  cloud: "#fff6dc"
  sun: "#fffbe8"
  far: "#f0c47c"
  near: "#e0a450"
  light: "#fff0d0"
  foliage: "#4f9a30"
  stone: "#ecd09a"
  ground: "#f0be5c"
  shoulder: "#d89c40"
  road: "#94806a"
  line: "#fff6e0"
  kerb: "#1f8a9a"
  water: "#2ab0b8"
scenery:
  - {object: column, every: 16, offset: 4}
  - {object: pyramid, every: 248, offset: 34, spread: 50}
  - {object: palm, every: 72, offset: 10, spread: 24}
  - {object: rock, every: 64, offset: 8, spread: 24, size: 80}
