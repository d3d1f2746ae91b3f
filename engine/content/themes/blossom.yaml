# Cherry trees, gates and pagodas below a snowy volcano.
far: volcanoes
near: hills
sun: none
clouds: 50
haze: 30
verge: 12
colours:
  zenith: "#5a7ae0"
  sky: "#a8c4fa"
  horizon: "#ffe4ee"
  cloud: "#fff0f6"
  sun: "#fff6f0"
  far: "#8c94d8"
  near: "#6aa690"
  light: "#fff6fa"
  foliage: "#ff9cc4"
  stone: "#a8a8b0"
  ground: "#7ccb6a"
  shoulder: "#e8c4cc"
  road: "#7c7a88"
  line: "#ffffff"
  kerb: "#d82a48"
  water: "#58b0e0"
scenery:
  - {object: tree, every: 16, offset: 5, spread: 4}
  - {object: tree, every: 24, offset: 13, spread: 36}
  - {object: lantern, every: 32, offset: 2.5}
  - {object: pagoda, every: 184, offset: 14, spread: 12}
  - {object: bush, every: 40, offset: 4, spread: 10, size: 80}
  - {object: gate, every: 264, offset: 2.5}
