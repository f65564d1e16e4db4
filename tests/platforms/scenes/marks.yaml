about: Scorch, stains, tints and a picture.
size: [200, 112]
draw:
  - {material: stone, rect: [0, 70, 200, 42]}
  - {material: wall, rect: [0, 110, 200, 2]}
  - {material: concrete, rect: [60, 20, 14, 50]}
  - {material: concrete, rect: [60, 20, 60, 8]}
  - {material: concrete, rect: [112, 20, 8, 50]}
  - {material: wood, rect: [80, 56, 22, 14], burning: true}
  - {blast: [28, 72, 22], power: 2, tick: 5}
  - {material: sand, circle: [160, 58, 14]}
  - {material: water, rect: [150, 10, 2, 1], every: 3, tick: 100, until: 300}
  - {material: wine, circle: [136, 36, 3], velocity: [-4, -1], tick: 60}
  - {material: oil, circle: [44, 36, 2], velocity: [4, -1], tick: 260}
  - {tint: "#2060ffff", circle: [100, 90, 10]}
  - {tint: "#ff202080", circle: [125, 90, 10]}
  - {material: sand, rect: [180, 4, 2, 2], colors: ["#ff0000", "#00ff00", "#0000ff", "#808080"]}
  - {body: crate, material: wood, rect: [126, 40, 6, 6], angle: 0.5}
