# Three storeys of road over a harbour. It climbs by two spirals, crosses over itself, and comes down in steps.
name: Skyway
theme: harbour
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
  - {model: straight, count: 2}
  - wide-right
  - slalom
  - {model: straight, count: 2}
  - wide-right
models:
  # A ramp that carries on up from a raised road.
  - name: ramp-on
    lanes: {section: deck, joints: raised, room: 2, from: [0, 28, 32], path: {straight: 64, climb: 28, ease: both}}
