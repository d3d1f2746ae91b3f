# A bright shore with the sea on the left.
far: mountains
near: islands
sun: sun
sun_height: 78
clouds: 70
haze: 25
water: left
verge: 16
colours:
  zenith: "#0f5fe0"
  sky: "#3aa8ff"
  horizon: "#c4f0ff"
  cloud: "#ffffff"
  sun: "#fffbe0"
  far: "#5aa6d8"
  near: "#2f9a86"
  light: "#ffffff"
  foliage: "#1fae3c"
  stone: "#c9b79a"
  ground: "#f2dca0"
  shoulder: "#e0c282"
  road: "#75787f"
  line: "#ffffff"
  kerb: "#e8302a"
  water: "#12a6d8"
scenery:
  - {object: palm, side: both, every: 24, offset: 3.5}
  - {object: palm, side: right, every: 16, offset: 9, spread: 26}
  - {object: parasol, side: left, every: 40, offset: 8, spread: 5}
  - {object: bush, side: right, every: 16, offset: 5, spread: 14}
  - {object: boat, side: left, every: 136, offset: 34, spread: 70}
  - {object: villa, side: right, every: 104, offset: 18, spread: 10}
  - {object: billboard, side: right, every: 312, offset: 5}
