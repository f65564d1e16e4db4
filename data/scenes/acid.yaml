about: Acid eats down through a hill, and breaks into a flooded cave.
size: [320, 180]
ticks: 960

# Acid spends its charge on health, so it goes three times as far in soil as in stone.
draw:
  - {material: grass, line: [0, 118, 150, 98], thickness: 61}
  - {material: grass, line: [150, 98, 320, 124], thickness: 61}
  - {material: soil, line: [0, 121, 150, 101], thickness: 61}
  - {material: soil, line: [150, 101, 320, 127], thickness: 61}
  - {material: stone, line: [0, 146, 170, 130], thickness: 61}
  - {material: stone, line: [170, 130, 320, 150], thickness: 61}
  - {material: stone, rect: [0, 140, 320, 40]}
  - {material: stone, circle: [84, 100, 9]}
  - {material: stone, circle: [226, 102, 12]}
  - {material: stone, circle: [236, 108, 8]}

  # A hollow to catch the acid, and the cave.
  - {material: air, circle: [150, 64, 22]}
  - {material: air, line: [120, 146, 210, 148], thickness: 33}
  - {material: air, circle: [150, 134, 20]}
  - {material: air, circle: [151, 116, 11]}
  - {material: air, circle: [200, 144, 20]}
  - {material: water, rect: [100, 152, 130, 16], only_air: true}

  # Glass has no health, so acid cannot harm it.
  - {material: glass, circle: [150, 26, 20]}
  - {material: glass, rect: [145, 0, 11, 54]}
  - {material: acid, circle: [150, 26, 18]}
  - {material: acid, rect: [147, 0, 7, 46]}
  - {material: acid, rect: [150, 46, 2, 8]}

  # With "every", an entry is a tap: it runs again and again, and fills only air.
  - {material: acid, rect: [147, 0, 7, 1], every: 1, until: 800}
