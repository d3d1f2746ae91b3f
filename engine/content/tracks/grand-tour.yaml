# Fifteen stages in a pyramid of five levels. Each run drives five of them, through four forks.
name: Grand Tour
stages:
  - name: Palm Parade
    theme: beach
    time: 75
    next: [Windmill Downs, Red Canyon]
    road:
      - straight: 200
        scenery:
          - {object: grandstand, side: right, every: 8, offset: 6}
          - {object: flag, every: 8, offset: 2.2}
      - {straight: 280}
      - {right: 400, radius: 700}
      - {straight: 160, hump: 3}
      - {left: 360, radius: 520}
      - {straight: 240, climb: 10}
      - {right: 320, radius: 380, climb: -10}
      - {straight: 200, width: 18}
      - {left: 440, radius: 460}
      - {right: 360, radius: 420, hump: 5}
      - {straight: 320, hump: 6, width: 14}
      - {left: 320, radius: 260}
      - {straight: 160}
      - {right: 240, radius: 600}

  - name: Windmill Downs
    theme: meadow
    time: 63
    next: [Harbour Row, Giants' Wood]
    road:
      - {straight: 320}
      - {left: 360, radius: 560}
      - {straight: 240, hump: 4}
      - {straight: 200, hump: 4}
      - {right: 400, radius: 260}
      - {straight: 160}
      - {left: 280, radius: 210}
      - {right: 280, radius: 230}
      - {straight: 400, climb: 12, width: 18}
      - {right: 360, radius: 500, climb: -12}
      - {straight: 200, width: 14}
      - {left: 320, radius: 200}
      - {straight: 240, hump: 5}

  - name: Red Canyon
    theme: canyon
    time: 65
    next: [Giants' Wood, Cactus Flats]
    road:
      - {straight: 240, climb: 8}
      - {right: 320, radius: 320, climb: 10}
      - {left: 320, radius: 230, width: 12}
      - {straight: 200, climb: -18}
      - {right: 240, radius: 180}
      - {left: 240, radius: 200}
      - {straight: 320, hump: 9}
      - {left: 400, radius: 330, climb: 14, width: 14}
      - {straight: 160}
      - {right: 280, radius: 150, climb: -14}
      - {straight: 240}
      - {left: 280, radius: 260}
      - {right: 240, radius: 390}
      - {straight: 160}

  - name: Harbour Row
    theme: harbour
    time: 60
    next: [Blossom Valley, Frost Pass]
    road:
      - {straight: 400, width: 18}
      - {left: 200, radius: 150}
      - {straight: 280}
      - {right: 200, radius: 140}
      - {straight: 360, hump: 8, width: 12}
      - {right: 240, radius: 230}
      - {left: 240, radius: 180}
      - {straight: 440, width: 16}
      - {left: 280, radius: 370}
      - {straight: 160, width: 14}
      - {right: 200, radius: 130}
      - {straight: 240}
      - {left: 240, radius: 240}
      - {straight: 120}

  - name: Giants' Wood
    theme: redwood
    time: 62
    next: [Frost Pass, Amber Lanes]
    road:
      - {straight: 200, width: 12}
      - {left: 280, radius: 260, hump: 4}
      - {right: 280, radius: 230}
      - {left: 240, radius: 180, climb: 8}
      - {right: 320, radius: 320, climb: 10}
      - {straight: 200, climb: -18}
      - {left: 360, radius: 210}
      - {straight: 160, hump: 4}
      - {right: 240, radius: 160}
      - {left: 240, radius: 170}
      - {straight: 280, hump: 7, width: 14}
      - {right: 400, radius: 370}
      - {left: 280, radius: 230}
      - {straight: 120}

  - name: Cactus Flats
    theme: desert
    time: 56
    next: [Amber Lanes, Kings' Road]
    road:
      - {straight: 320, width: 20}
      - {straight: 240, hump: 7}
      - {straight: 240, hump: 8}
      - {straight: 200, hump: -5}
      - {right: 520, radius: 620}
      - {straight: 320, climb: 16}
      - {straight: 240, climb: -16}
      - {left: 480, radius: 330, width: 14}
      - {straight: 200, hump: 6}
      - {right: 320, radius: 190}
      - {straight: 360, width: 18}
      - {left: 200, radius: 500}

  - name: Blossom Valley
    theme: blossom
    time: 62
    next: [Neon Mile, Long Causeway]
    road:
      - {straight: 240, climb: -8}
      - {right: 360, radius: 350, climb: -12}
      - {left: 360, radius: 240}
      - {straight: 160}
      - {right: 240, radius: 170, width: 12}
      - {left: 280, radius: 200, climb: 10}
      - {right: 280, radius: 210, climb: 10}
      - {straight: 280, hump: 6, width: 14}
      - {left: 440, radius: 260}
      - {right: 200, radius: 150}
      - {straight: 200}
      - {left: 280, radius: 330, hump: 5}
      - {straight: 280}

  - name: Frost Pass
    theme: snow
    time: 65
    next: [Long Causeway, High Pastures]
    road:
      - {straight: 200, climb: 12}
      - {left: 280, radius: 210, climb: 20, width: 12}
      - {right: 240, radius: 130, climb: 14}
      - {straight: 160, climb: 10}
      - {left: 240, radius: 110, climb: 12}
      - {straight: 200, hump: 7}
      - {right: 320, radius: 200, climb: -22}
      - {left: 200, radius: 140, climb: -12}
      - {straight: 240, climb: -24, width: 14}
      - {right: 280, radius: 170, climb: -10}
      - {left: 360, radius: 320}
      - {straight: 200, hump: 4}
      - {right: 240, radius: 230}
      - {straight: 200}

  - name: Amber Lanes
    theme: autumn
    time: 62
    next: [High Pastures, Ember Ridge]
    road:
      - {straight: 240, width: 11}
      - {right: 280, radius: 240, hump: 5}
      - {straight: 160, hump: 4}
      - {left: 240, radius: 170}
      - {right: 240, radius: 200, climb: 9}
      - {straight: 200, climb: -9}
      - {left: 400, radius: 350, width: 14}
      - {straight: 240, hump: 8}
      - {right: 240, radius: 140, width: 11}
      - {left: 240, radius: 180}
      - {straight: 200, hump: 5}
      - {right: 360, radius: 260}
      - {left: 240, radius: 230, width: 14}
      - {straight: 200}

  - name: Kings' Road
    theme: dunes
    time: 60
    next: [Ember Ridge, Moon Flats]
    road:
      - {straight: 480, width: 16}
      - {left: 400, radius: 480, hump: 10}
      - {right: 400, radius: 320, hump: -8}
      - {straight: 280, hump: 9}
      - {left: 280, radius: 170}
      - {straight: 320, width: 22}
      - {right: 480, radius: 370, climb: 14}
      - {left: 280, radius: 210, climb: -14, width: 14}
      - {straight: 200, hump: 5}
      - {right: 240, radius: 170}
      - {straight: 280}

  - name: Neon Mile
    theme: city
    time: 56
    next: goal
    road:
      - {straight: 440, width: 18}
      - {right: 200, radius: 140}
      - {straight: 320}
      - {left: 200, radius: 140}
      - {straight: 240, hump: -7}
      - {straight: 280, width: 14}
      - {left: 280, radius: 230}
      - {right: 280, radius: 200}
      - {straight: 360, climb: 14}
      - {right: 240, radius: 170}
      - {straight: 280, climb: -14, width: 20}
      - {left: 320, radius: 330}
      - {straight: 400}

  - name: Long Causeway
    theme: causeway
    time: 56
    next: goal
    road:
      - {straight: 320}
      - {right: 560, radius: 640, width: 12}
      - {straight: 560, hump: 22}
      - {left: 480, radius: 350}
      - {right: 360, radius: 230}
      - {straight: 400, hump: 14}
      - {left: 320, radius: 190}
      - {straight: 200, width: 14}
      - {right: 400, radius: 460}
      - {straight: 320}

  - name: High Pastures
    theme: alpine
    time: 57
    next: goal
    road:
      - {straight: 240, climb: 14}
      - {left: 360, radius: 260, climb: 18}
      - {right: 280, radius: 180}
      - {straight: 240, climb: -20}
      - {left: 240, radius: 140, width: 12}
      - {right: 360, radius: 240, hump: 8}
      - {straight: 200}
      - {right: 240, radius: 160, climb: 12}
      - {left: 400, radius: 330, climb: -24, width: 14}
      - {straight: 240, hump: 6}
      - {left: 240, radius: 200}
      - {right: 320, radius: 350}
      - {straight: 360}

  - name: Ember Ridge
    theme: volcano
    time: 58
    next: goal
    road:
      - {straight: 200, climb: 14, width: 12}
      - {right: 280, radius: 200, climb: 18}
      - {straight: 200, hump: 8}
      - {left: 240, radius: 140, climb: -12}
      - {right: 240, radius: 150}
      - {straight: 280, climb: -20}
      - {left: 360, radius: 230, hump: 9}
      - {right: 200, radius: 120}
      - {straight: 240, climb: 16, width: 14}
      - {left: 280, radius: 170}
      - {straight: 200, climb: -16}
      - {right: 360, radius: 260}
      - {left: 240, radius: 200}
      - {straight: 320}

  - name: Moon Flats
    theme: moonlight
    time: 55
    next: goal
    road:
      - {straight: 400, width: 24}
      - {left: 560, radius: 560}
      - {straight: 240, hump: 6}
      - {right: 480, radius: 330, width: 16}
      - {left: 320, radius: 210}
      - {straight: 320, hump: -8}
      - {right: 280, radius: 180, width: 12}
      - {left: 280, radius: 200}
      - {straight: 240, hump: 7}
      - {right: 440, radius: 480, width: 18}
      - {straight: 400}
