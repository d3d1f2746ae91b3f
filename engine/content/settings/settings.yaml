# The window's settings. A file of your own needs only what differs: see chicane-settings(5).
units: kmh
gears: auto
full_screen: no
frame_counter: no
music_volume: 100
effects_volume: 100

keys:
  left: [Left, A]
  right: [Right, D]
  throttle: [Up, W]
  brake: [Down, S, Space]
  shift_up: X
  shift_down: Z
  reset: R
  restart: Backspace
  pause: P
  quit: [Escape, Q]
  view: V
  model: M
  hud: H
  inputs: I
  units: U
  frame_counter: F
  full_screen: F11
  screenshot: F12
  help: F1
  # For practice:
  save_place: F5
  rewind: F6
  slow: F7
  advance: F8
  load_place: F9
  # In menus and replays:
  up: [Up, W]
  down: [Down, S]
  select: [Return, Space, Keypad Enter]
  reverse: R
  step_back: ","
  step_forward: "."
  to_start: Home
  to_end: End
  follow: C
  # For filming a replay:
  film_view: G
  previous_ghost: Z
  next_ghost: X
  camera_left: [J, Keypad 4]
  camera_right: [K, Keypad 6]
  camera_up: [PageUp, Keypad 8]
  camera_down: [PageDown, Keypad 2]
  camera_in: ["=", Keypad +]
  camera_out: ["-", Keypad -]
  mark_in: "["
  mark_out: "]"
  loop: L
  add_key: B
  add_shot: N
  show_film: O
  export: E
  # In the editor:
  delete: [Backspace, Delete]
  undo: Z
  redo: Y
  save: F2
  test_drive: T

# Player 2 on a split screen. Player 1 keeps the rest of the keys above.
second_keys:
  left: Left
  right: Right
  throttle: Up
  brake: Down
  shift_up: "."
  shift_down: ","
  reset: /

# Any game controller that SDL knows.
pad:
  steer: leftx
  left: dpleft
  right: dpright
  throttle: [righttrigger, a]
  brake: [lefttrigger, x]
  shift_up: rightshoulder
  shift_down: leftshoulder
  reset: b
  restart: back
  pause: start
  view: y
  rewind: rightstick
  up: [dpup, lefty -]
  down: [dpdown, lefty +]
  select: a
  back: b
  step_back: leftshoulder
  step_forward: rightshoulder
  delete: x
  undo: back
  save: rightstick
  test_drive: start
  dead_zone: 12
  pedal_dead_zone: 4
  steering_range: 100
  rumble: 100

# Any other wheel or joystick. Pedals differ too much to guess at: `chicane race --devices` shows yours.
wheel:
  steer: axis 0
  left: hat left
  right: hat right
  throttle: button 0
  brake: button 1
  shift_up: button 4
  shift_down: button 5
  up: hat up
  down: hat down
  select: button 0
  back: button 1
  dead_zone: 1
  pedal_dead_zone: 4
  steering_range: 100
  rumble: 100
  force: 60
