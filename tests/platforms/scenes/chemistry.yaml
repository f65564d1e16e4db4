about: Burning, quenching, corroding, diluting, reacting and lifetimes
size: [161, 90]
seed: 2
materials: ../materials.yaml
draw:
  - {material: rock, rect: [0, 70, 161, 20]}
  - {material: wall, line: [80, 30, 80, 89]}
  - {material: plank, rect: [8, 45, 30, 25]}
  - {material: fuel, rect: [45, 60, 30, 10]}
  - {material: cord, line: [50, 70, 60, 85], thickness: 3}
  - {ignite: true, circle: [40, 62, 5], tick: 5}
  - {material: juice, rect: [15, 0, 4, 1], tick: 100, every: 1, until: 220}
  - {material: etch, rect: [90, 40, 30, 16]}
  - {material: plank, rect: [105, 62, 6, 8]}
  - {material: juice, rect: [130, 40, 30, 30]}
  - {material: tablet, rect: [140, 0, 3, 1], every: 2}
  - {material: etch, circle: [100, 10, 6], tick: 140}
