# Twenty seconds of any finished race, made for a large field of ghosts:
#   chicane export run.replay --ghost field --shots shots.yaml -o film.mp4
# A replay runs on for four seconds after the finish, so the line is crossed at end-4.
music: unbroken
shots:
  # From ahead of the grid, round and up as the field gets away.
  - from: 2
    to: 7
    hud: [messages]
    camera:
      - {at: 2, bearing: -150, elevation: 6, distance: 7}
      - {at: 3.8, bearing: -60, elevation: 10, distance: 7}
      - {at: 5.4, bearing: -10, elevation: 16, distance: 11}
      - {at: 7, bearing: 0, elevation: 24, distance: 22}
  - {from: 20, to: 23.5, view: raised}
  - {from: 34, to: 37, view: overhead, hud: [labels, ranking]}
  - {from: end-6.5, to: end-3, view: chase}
  # The finish again, slowest at the line.
  - from: end-4.75
    to: end-3.25
    speed: [0.4, 0.2, 0.4]
    caption: The finish
    hud: [labels, name]
    camera:
      - {bearing: 100, elevation: 14, distance: 12}
      - {bearing: 172, elevation: 12, distance: 15, aim: [0, 1.5, 0]}
