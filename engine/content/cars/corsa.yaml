# The all-rounder.
name: Corsa
body: roadster
paint: "#e01e28"
gears:
  - {top_kmh: 100, pull_mps2: 19}
  - {top_kmh: 165, pull_mps2: 14}
  - {top_kmh: 230, pull_mps2: 10}
  - {top_kmh: 294, pull_mps2: 7}
brakes_mps2: 30
steering_kmh: 64
grip_percent: 85
off_road_kmh: 95
mass_kg: 1400
