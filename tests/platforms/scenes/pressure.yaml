about: A siphon with oil on its tank, and a U-tube of three liquids.
ticks: 300
size: [200, 110]
draw:
  - {material: wall, rect: [8, 25, 44, 37]}
  - {material: air, rect: [10, 25, 40, 35]}
  - {material: oil, rect: [10, 27, 40, 3]}
  - {material: water, rect: [10, 30, 40, 30]}
  - {material: wall, rect: [38, 14, 8, 42]}
  - {material: wall, rect: [38, 14, 32, 8]}
  - {material: wall, rect: [60, 14, 10, 76]}
  - {material: water, rect: [40, 16, 4, 40]}
  - {material: water, rect: [40, 16, 28, 4]}
  - {material: water, rect: [62, 16, 6, 74]}
  - {material: wall, rect: [118, 10, 64, 100]}
  - {material: air, rect: [120, 10, 15, 96]}
  - {material: air, rect: [165, 10, 15, 96]}
  - {material: mercury, rect: [120, 102, 60, 6]}
  - {material: mercury, rect: [120, 80, 15, 22]}
  - {material: water, rect: [120, 40, 15, 40]}
  - {material: oil, rect: [120, 20, 15, 20]}
  - {material: oil, rect: [165, 92, 15, 10]}
