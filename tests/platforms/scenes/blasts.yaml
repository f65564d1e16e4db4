about: Blasts by command and by fire, with their debris and the bodies that they throw
size: [200, 100]
seed: 5
materials: ../materials.yaml
draw:
  - {material: crust, rect: [0, 65, 200, 35]}
  - {material: juice, rect: [150, 65, 40, 15]}
  - {material: rod, rect: [100, 45, 3, 40]}
  - {material: charge, rect: [30, 72, 16, 8]}
  - {material: charge, rect: [56, 76, 8, 6]}
  - {material: cord, line: [22, 64, 32, 75], thickness: 3}
  - {ignite: true, circle: [22, 63, 2]}
  - {material: plank, rect: [34, 53, 12, 12], body: crate}
  - {material: pane, rect: [125, 45, 4, 20], body: window}
  - {material: rock, circle: [112, 59, 5], body: boulder}
  - {blast: [135, 66, 24], power: 2.5, tick: 143}
  - {blast: [170, 78, 14], tick: 370}
