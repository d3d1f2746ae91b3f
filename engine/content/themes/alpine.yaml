# A lake, chalets and balloons under the peaks.
far: peaks
near: mountains
sun: none
clouds: 45
haze: 15
water: right
verge: 13
colours:
  zenith: "#0a48c8"
  sky: "#3f98f8"
  horizon: "#d0ecff"
  cloud: "#ffffff"
  sun: "#ffffff"
  far: "#6f8fcc"
  near: "#3f8f6a"
  light: "#ffffff"
  foliage: "#1a7a3a"
  stone: "#9aa0aa"
  ground: "#4fc44a"
  shoulder: "#86a850"
  road: "#70747e"
  line: "#ffffff"
  kerb: "#f0b41e"
  water: "#1fc0d0"
scenery:
  - {object: pine, side: left, every: 16, offset: 4, spread: 8}
  - {object: pine, side: left, every: 16, offset: 13, spread: 40}
  - {object: pine, side: right, every: 48, offset: 5, spread: 5}
  - {object: cottage, side: left, every: 136, offset: 8, spread: 6}
  - {object: rock, side: right, every: 56, offset: 7, spread: 4, size: 80}
  - {object: balloon, every: 184, offset: 24, spread: 70}
  - {object: flag, side: right, every: 32, offset: 2.4}
