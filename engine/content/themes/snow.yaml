# A white pass between pines and peaks.
far: peaks
near: peaks
sun: none
clouds: 35
haze: 35
verge: 11
colours:
  zenith: "#1e4fb0"
  sky: "#74a8ec"
  horizon: "#e8f4ff"
  cloud: "#ffffff"
  sun: "#ffffff"
  far: "#7f9cd4"
  near: "#9db8e0"
  light: "#f0f6ff"
  foliage: "#1c6450"
  stone: "#8c98b0"
  ground: "#f2f7ff"
  shoulder: "#c4d6ee"
  road: "#66708a"
  line: "#ffffff"
  kerb: "#e8462a"
  water: "#8fd0f0"
scenery:
  - {object: snow-pine, every: 16, offset: 4, spread: 7}
  - {object: snow-pine, every: 16, offset: 12, spread: 36}
  - {object: rock, every: 64, offset: 4, spread: 14}
  - {object: flag, every: 48, offset: 2.2}
  - {object: cottage, side: right, every: 296, offset: 13, spread: 6}
