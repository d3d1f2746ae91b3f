# Three storeys of road over a bay. It climbs by a spiral and a ramp, crosses over itself, and comes down in steps.
name: Skyway
theme: beach
tiles:
  - {at: [4, 13], model: start}
  - {model: straight, count: 2}
  - spiral-right
  - span
  - raised-right
  - raised
  - ramp-on
  - span
  - raised-right
  - {model: span, count: 2}
  - raised-right
  - {model: span, count: 2}
  - {model: ramp-on, reversed: yes}
  - span
  - raised-right
  - {model: span, count: 2}
  - {model: span, gap: yes}
  - {model: span, count: 2}
  - raised-right
  - span
  - {model: ramp, reversed: yes}
  - straight
  - wide-right
  - straight
  - highway-mouth
  - highway
  - {model: highway-mouth, reversed: yes}
  - straight
  - loop
  - {model: straight, count: 3}
  - wide-right
  - slalom
  - straight
  - wide-right
  - {at: [0, 3], to: [3, 9], model: water}
  - {at: [6, 7], to: [7, 10], model: water}
  - {at: [10, 3], to: [13, 12], model: water}
  - {at: [2, 7], model: ship}
  - {at: [7, 8], model: ship, facing: south}
  - {at: [12, 6], model: ship, facing: east}
  - {at: [3, 12], to: [3, 13], model: grandstand, facing: south}
  - {at: [5, 12], to: [5, 13], model: grandstand}
  - {at: [4, 1], to: [8, 1], model: palms}
  - {at: [5, 4], to: [7, 4], model: palms}
  - {at: [8, 12], to: [8, 13], model: palms}
  - {at: [4, 16], to: [9, 16], model: palms}
  - {at: [6, 14], model: filling-station, facing: south}
  - {at: [7, 13], model: tennis-court}
  - {at: [10, 14], model: diner, facing: west}
  - {at: [2, 11], model: office}
models:
  # A ramp that carries on up from a raised road.
  - name: ramp-on
    lanes: {section: deck, joints: raised, room: 2, from: [0, 28, 32], path: {straight: 64, climb: 28, ease: both}}
