about: Characters that walk, climb, jump, swim, push, ride, burn, corrode and are buried
size: [240, 90]
seed: 6
materials: ../materials.yaml
draw:
  - {material: wall, rect: [0, 70, 240, 20]}
  - {material: juice, rect: [70, 70, 40, 18]}
  - {material: etch, rect: [200, 70, 16, 3]}
  - {material: grit, circle: [25, 62, 6]}
  - {material: plank, rect: [45, 62, 8, 8], body: crate}
  - {material: fuel, rect: [130, 68, 16, 2], burning: true, tick: 100}
  - {material: pane, rect: [150, 35, 24, 3], body: lift, kinematic: true, velocity: [0.1, -0.03]}
  - {character: walker, at: [8, 70]}
  - {character: walker, move: 0.9, tick: 5}
  - {character: walker, dive: 1, move: 0.4, tick: 140}
  - {character: walker, dive: -1, move: 1, jump: true, tick: 220}
  - {character: jumper, at: [165, 70], size: [5, 9], speed: 0.7, jump_height: 15, health: 400}
  - {character: jumper, move: -1, jump: true, tick: 70}
  - {character: jumper, move: -1, tick: 85}
  - {character: rider, at: [160, 30]}
  - {character: rider, push: [0.6, -1.5], tick: 300}
  - {character: wader, at: [207, 70]}
  - {character: digger, at: [230, 70], health: 1000}
  - {material: grit, rect: [226, 0, 8, 1], every: 1, until: 200}
  - {material: rod, rect: [184, 5, 12, 12], body: anvil, tick: 130}
  - {character: target, at: [190, 70]}
  - {blast: [178, 66, 16], tick: 330}
  - {character: rider, hurt: 12.5, tick: 40}
  - {character: rider, tune: true, size: [4, 8], health: 60, tick: 200}
