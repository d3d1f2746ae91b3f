name: Stored Driver
units: mph
gears: manual
full_screen: no
frame_counter: yes
keys: {throttle: [K, Keypad 8], shift_up: Left Shift, undo: U}
second_keys: {throttle: O}
pad: {steer: rightx, brake: lefty +, dead_zone: 15, rumble: 50}
wheel: {throttle: axis 2 inverted, left: hat 1 left, steering_range: 40, pedal_dead_zone: 2, force: -30}
devices:
  - {name: Shifter, player: 2, gear_1: button 0, gear_6: button 5}
