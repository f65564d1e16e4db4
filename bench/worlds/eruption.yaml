about: Lava runs down a snowy mountain, through trees and into a lake.
size: [1024, 1024]
ticks: 900
draw:
  - {material: stone, rect: [0, 940, 1024, 84]}
  - {material: snow, line: [300, 490, 0, 900], thickness: 161}
  - {material: snow, line: [300, 490, 620, 940], thickness: 161}
  - {material: stone, line: [300, 520, 0, 930], thickness: 161}
  - {material: stone, line: [300, 520, 620, 970], thickness: 161}
  - {material: stone, circle: [300, 850, 240]}
  - {material: water, rect: [600, 800, 424, 140], only_air: true}
  - {material: leaves, circle: [470, 520, 30], density: 0.8}
  - {material: wood, rect: [467, 520, 6, 80]}
  - {material: leaves, circle: [550, 620, 30], density: 0.8}
  - {material: wood, rect: [547, 620, 6, 90]}
  - {material: leaves, circle: [90, 560, 30], density: 0.8}
  - {material: wood, rect: [87, 560, 6, 80]}
  - {material: lava, circle: [300, 380, 12], every: 1, velocity: [1, -5]}
  - {blast: [300, 440, 40], tick: 200, every: 300}
