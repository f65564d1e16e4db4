about: Sand from a hopper smothers a coal fire.
size: [320, 180]
ticks: 900

draw:
  - {material: stone, rect: [0, 164, 320, 16]}
  - {material: stone, circle: [10, 176, 34]}
  - {material: stone, circle: [304, 184, 38]}

  # The hearth.
  - {material: wall, rect: [96, 156, 128, 8]}
  - {material: wall, rect: [96, 136, 12, 20]}
  - {material: wall, rect: [212, 136, 12, 20]}
  - {material: coal, line: [122, 153, 160, 141], thickness: 15, only_air: true, burning: true}
  - {material: coal, line: [198, 153, 160, 141], thickness: 15, only_air: true, burning: true}
  - {material: coal, rect: [130, 144, 60, 12], only_air: true}

  # The hopper hangs from the roof.
  - {material: sand, rect: [112, 6, 97, 30]}
  - {material: sand, line: [128, 30, 160, 56], thickness: 27}
  - {material: sand, line: [192, 30, 160, 56], thickness: 27}
  - {material: sand, rect: [140, 30, 40, 20]}
  - {material: wall, rect: [106, 0, 7, 36]}
  - {material: wall, rect: [208, 0, 7, 36]}
  - {material: wall, line: [109, 35, 153, 71], thickness: 7}
  - {material: wall, line: [211, 35, 167, 71], thickness: 7}
  - {material: wall, rect: [153, 69, 15, 6]}

  # With "tick", an entry waits. This one opens the hopper after four seconds.
  - {material: air, rect: [157, 66, 7, 10], tick: 240}
