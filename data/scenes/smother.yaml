about: Sand from a hopper smothers a coal fire.
size: [320, 180]
ticks: 900

draw:
  # A cave.
  - {material: stone, rect: [0, 0, 320, 180]}
  - {material: air, circle: [160, 90, 104]}
  - {material: air, line: [70, 130, 254, 126], thickness: 81}
  - {material: air, line: [84, 76, 236, 66], thickness: 61}
  - {material: stone, rect: [0, 164, 320, 16]}
  - {material: coal, line: [250, 162, 276, 160], thickness: 11, only_air: true}

  # The hearth.
  - {material: wall, rect: [96, 156, 128, 8]}
  - {material: wall, rect: [96, 136, 12, 20]}
  - {material: wall, rect: [212, 136, 12, 20]}
  - {material: coal, line: [122, 153, 160, 141], thickness: 15, only_air: true, burning: true}
  - {material: coal, line: [198, 153, 160, 141], thickness: 15, only_air: true, burning: true}
  - {material: coal, rect: [130, 144, 60, 12], only_air: true}

  # The hopper hangs from the roof.
  - {material: sand, rect: [128, 2, 65, 14]}
  - {material: sand, line: [140, 12, 160, 42], thickness: 23}
  - {material: sand, line: [180, 12, 160, 42], thickness: 23}
  - {material: sand, rect: [146, 14, 28, 20]}
  - {material: wall, rect: [122, 0, 7, 16]}
  - {material: wall, rect: [192, 0, 7, 16]}
  - {material: wall, line: [125, 15, 154, 56], thickness: 7}
  - {material: wall, line: [195, 15, 166, 56], thickness: 7}
  - {material: wall, rect: [153, 54, 15, 6]}

  # With "tick", an entry waits. This one opens the hopper after four seconds.
  - {material: air, rect: [159, 54, 3, 6], tick: 240}
