# Every key of a road track.
name: Stored Road
width: 16
stages:
  - name: Out
    theme:
      base: beach
      colours: {sky: "#4090e0", kerb: "#2040c0"}
      far: peaks
      near: none
      sun: moon
      sun_height: 40
      clouds: 10
      haze: 20
      stars: 30
      water: right
      verge: 12
      scenery: {object: lamp}
    time: 40
    next: [High, Low]
    road:
      - {straight: 120, hump: 2, scenery: {object: palm, side: left, every: 16, first: 8, offset: 4, spread: 6, size: 120}}
      - {right: 200, radius: 300, chevrons: no, width: 12}
  - {name: High, theme: snow, next: goal, scenery: [], road: {left: 160, climb: 8}}
  - {name: Low, road: {straight: 160}}
