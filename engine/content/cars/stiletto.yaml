# Light and sure-footed: quickest through bends, slowest on the straight, hopeless on grass.
name: Stiletto
body: wedge
paint: "#ffc61a"
gears:
  - {top_kmh: 80, pull_mps2: 22}
  - {top_kmh: 130, pull_mps2: 17}
  - {top_kmh: 180, pull_mps2: 13}
  - {top_kmh: 230, pull_mps2: 10}
  - {top_kmh: 284, pull_mps2: 7.5}
brakes_mps2: 36
steering_kmh: 76
grip_percent: 112
off_road_kmh: 70
mass_kg: 1000
