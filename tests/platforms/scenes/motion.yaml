about: Powders, liquids and gases, with taps, throws, wind and an open edge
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
  - {material: juice, rect: [12, 50, 60, 32]}
  - {material: syrup, circle: [95, 25, 9]}
  - {material: fuel, rect: [95, 70, 20, 20]}
  - {material: grit, circle: [40, 20, 14], density: 0.6}
  - {image: ../level.png, at: [140, 60], legend: {"#555555": rock, "#c2b280": grit}}
  - {material: grit, rect: [130, 0, 3, 1], every: 1, until: 260}
  - {material: juice, circle: [190, 30, 5], velocity: [-4.5, -1.25], every: 45}
  - {throw: [2.5, -3.5], circle: [50, 70, 12], tick: 145}
  - {material: well, rect: [150, 30, 3, 2]}
  - {material: sink, rect: [160, 88, 12, 2]}
  - {wind: -0.4, tick: 120}
  - {blow: [2, -1], rect: [12, 30, 50, 30], tick: 180, every: 2}
  - {material: wall, line: [80, 40, 80, 84]}  # Pressure levels the two sides through the gap.
