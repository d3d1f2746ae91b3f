# Red walls close to the road, and stone arches.
far: mesas
near: mesas
sun: none
clouds: 25
haze: 30
verge: 9
colours:
  zenith: "#1b55b8"
  sky: "#5aa2e0"
  horizon: "#ffe0b4"
  cloud: "#fff2e0"
  sun: "#fff6d8"
  far: "#d89a80"
  near: "#b85a38"
  light: "#fff2e4"
  foliage: "#7f9a3a"
  stone: "#cc5f30"
  ground: "#d98a4c"
  shoulder: "#b86a3a"
  road: "#6e625f"
  line: "#fff0c8"
  kerb: "#30303a"
  water: "#3aa0b0"
scenery:
  - {object: cliff, every: 16, offset: 8, spread: 5}
  - {object: cliff, every: 40, offset: 22, spread: 30, size: 170}
  - {object: rock, every: 40, offset: 3, spread: 3}
  - {object: bush, every: 48, offset: 2.5, spread: 3, size: 70}
  - {object: arch, every: 344, offset: 2.5}
