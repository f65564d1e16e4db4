about: Bodies that stack, float, sink, swing, burn, corrode and shatter, and terrain that falls
size: [256, 128]
seed: 3
materials: ../materials.yaml
draw:
  - {material: wall, rect: [0, 120, 256, 8]}
  - {material: wall, rect: [70, 85, 2, 35]}
  - {material: wall, rect: [150, 95, 2, 25]}
  - {material: wall, rect: [190, 100, 2, 20]}
  - {material: juice, rect: [0, 92, 70, 28]}
  - {material: etch, rect: [152, 106, 38, 14]}
  - {material: grit, rect: [192, 104, 64, 16]}
  - {material: rock, rect: [205, 0, 3, 20]}
  - {material: rock, circle: [206, 26, 8]}
  - {material: air, rect: [200, 8, 12, 2], tick: 130}
  - {material: plank, rect: [10, 50, 26, 6], body: raft, velocity: [0.3, 1], spin: 0.03}
  - {material: rock, circle: [52, 20, 5], body: sinker, velocity: [-0.2, 3]}
  - {material: plank, rect: [84, 108, 14, 12], body: low}
  - {material: plank, rect: [86, 96, 12, 12], body: middle}
  - {material: plank, rect: [85, 70, 10, 10], body: high, angle: 0.2}
  - {material: plank, rect: [118, 60, 28, 5], body: torch, burning: true, tick: 100}
  - {material: pane, rect: [110, 10, 14, 14], body: window, velocity: [0, 4], spin: -0.1}
  - {material: rock, rect: [162, 70, 12, 12], body: victim, tick: 60}
  - {material: plank, rect: [140, 20, 30, 3], body: arm}
  - {hinge: arm, at: [141, 21.5]}
  - {material: rock, circle: [182, 22, 3], body: bob}
  - {rope: bob, to: arm, at: [182, 22], end: [169, 21.5]}
  - {material: pane, rect: [240, 96, 5, 14], body: plow, kinematic: true, velocity: [-0.1, 0]}
  - {material: grit, rect: [22, 30, 2, 1], every: 2, tick: 150, until: 260}
  - {push: high, velocity: [0.5, -1.5], at: [86, 88], tick: 220}
  - {drag: sinker, at: [50, 115], tick: 170}
  - {drag: sinker, at: [55, 40], tick: 180}
  - {release: sinker, tick: 240}
  - {shatter: raft, tick: 330}
  - {material: pane, circle: [75, 12, 3], body: pendulum}
  - {rope: pendulum, at: [75, 12], end: [60, 2], length: 20}
  - {material: rod, rect: [225, 10, 20, 3], body: sign}
  - {hinge: sign, at: [226, 11.5]}
  - {unjoin: sign, tick: 280}
  - {place: low, at: [30, 60], angle: 1, tick: 300}
  - {material: rock, circle: [100, 30, 4], body: wheel}
  - {hinge: wheel, at: [100.5, 30.5], motor: 0.1}
  - {material: plank, rect: [88, 6, 8, 4], body: piston, gravity_scale: 0.5, damping: 0.02}
  - {slider: piston, at: [92, 8], end: [93, 20], limits: [-2, 10]}
  - {spring: piston, at: [92, 6], end: [92, 0]}
  - {material: rock, rect: [20, 22, 5, 5], body: plumb, velocity: [1, 0]}
  - {rope: plumb, at: [22, 22], end: [16, 2], length: 26, material: plank}
  - {material: plank, rect: [25, 24, 8, 2], body: flag}
  - {weld: flag, to: plumb, at: [25, 25], strength: 20}
