# Towers and neon at night.
far: city
near: city
sun: moon
sun_height: 72
clouds: 0
haze: 35
stars: 50
verge: 7
colours:
  zenith: "#05051e"
  sky: "#1c1450"
  horizon: "#8a2a86"
  cloud: "#4a2a70"
  sun: "#f4f0ff"
  far: "#3a2068"
  near: "#1c1444"
  light: "#8c88d0"
  foliage: "#2a9a7a"
  stone: "#6a6a94"
  ground: "#24223c"
  shoulder: "#484466"
  road: "#2c2c44"
  line: "#e8f0ff"
  kerb: "#ff2a9a"
  water: "#141c50"
scenery:
  - {object: tower, every: 24, offset: 8, spread: 3}
  - {object: tower, every: 48, offset: 28, spread: 30, size: 150}
  - {object: lamp, every: 32, offset: 2.4}
  - {object: neon-sign, every: 72, offset: 4.5}
  - {object: overpass, every: 408, offset: 3}
