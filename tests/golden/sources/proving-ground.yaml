# A short track with the extremes of every limit, and each kind of thing to hit.
name: Proving Ground
width: 11
stages:
  - name: Hedges
    theme: beach
    time: 40
    next: [Rails, Rocks]
    scenery:
      - {object: bush, every: 8, offset: 1, spread: 4}
      - {object: palm, every: 24, offset: 3, spread: 6}
      - {object: boat, every: 16, offset: 2}
    road:
      - {straight: 160, hump: 6}
      - {right: 160, radius: 64, width: 30}
      - {left: 200, radius: 200, climb: -20, width: 9}
  - name: Rails
    theme: {base: city, verge: 2}
    time: 30
    next: [Rocks, Home]
    scenery:
      - {object: rail, offset: 1}
      - {object: overpass, every: 64}
    road:
      - {left: 240, radius: 120}
      - {straight: 120, climb: 20}
  - name: Rocks
    theme: {base: volcano, verge: 24}
    time: 30
    scenery:
      - {object: rock, every: 8, offset: 1, spread: 20}
    road:
      - {right: 400, radius: 300}
  - name: Home
    theme: snow
    time: 30
    road:
      - {straight: 96}
