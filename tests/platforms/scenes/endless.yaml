about: A live area that moves over a lake, a fire, a heap and a hanging body, and then a limit
size: [200, 100]
seed: 9
endless: true
materials: ../materials.yaml
draw:
  - {material: crust, rect: [-300, 80, 700, 30]}
  - {material: juice, rect: [150, 50, 120, 30]}
  - {material: plank, rect: [-90, 60, 30, 20], burning: true}
  - {material: rock, rect: [-20, -30, 60, 4]}
  - {material: pane, rect: [0, 20, 12, 12], body: lantern, velocity: [1, 0]}
  - {rope: lantern, at: [6, 20], end: [6, -26]}
  - {material: plank, rect: [190, 10, 30, 8], body: raft}
  - {blast: [-130, 84, 16], tick: 20}
  - {focus: [230, 50], tick: 40}
  - {focus: [-70, 30], tick: 110}
  - {focus: [-999000, 999000], tick: 170}
  - {focus: [150, 60], tick: 180}
  - {simulate: [128, 0, 64, 128], tick: 230}
  - {simulate: [0, 0, 0, 0], tick: 280}
