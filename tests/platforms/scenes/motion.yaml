about: Powders, liquids and gases, taps, throws and an open edge
size: [203, 97]
seed: 18446744073709551557
edges: open
collapse: false
materials: ../materials.yaml
draw:
  - {material: wall, rect: [10, 90, 170, 3]}
  - {material: wall, line: [10, 45, 10, 90]}
  - {material: wall, line: [120, 50, 120, 90]}
  - {material: wall, line: [125, 20, 170, 45]}
  - {material: dust, rect: [12, 84, 40, 6]}
  - {material: fume, rect: [60, 82, 30, 8]}
  - {material: brine, rect: [12, 50, 60, 32]}
  - {material: syrup, circle: [95, 25, 9]}
  - {material: fuel, rect: [95, 70, 20, 20]}
  - {material: grit, circle: [40, 20, 14], density: 0.6}
  - {image: ../level.png, at: [140, 60], legend: {"#555555": rock, "#c2b280": grit}}
  - {material: grit, rect: [130, 0, 3, 1], every: 1, until: 260}
  - {material: brine, circle: [190, 30, 5], velocity: [-4.5, -1.25], every: 45}
  - {throw: [2.5, -3.5], circle: [50, 70, 12], tick: 145}
