name: Stored Car
body: fastback
paint: "#1f5fe0"
gears:
  - {top_kmh: 195, pull_mps2: 17}
  - {top_kmh: 312, pull_mps2: 9}
brakes_mps2: 24
steering_kmh: 55
grip_percent: 62
off_road_kmh: 120
mass_kg: 2100
