about: A river carries logs over a waterfall, and away through the rapids.
size: [480, 270]
ticks: 1200
edges: open
collapse: false

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  beryl: {inherits: glass, colors: ["#20b0a0e0", "#60e0c8e0"], glow: 0.75}

draw:
  - {material: moon, circle: [340, 40, 11]}
  - {material: air, circle: [346, 37, 10]}

  # The water comes first, so that the land can cover its edges.
  - {material: water, rect: [0, 58, 150, 30]}
  - {material: water, rect: [140, 200, 210, 70]}
  - {material: water, line: [340, 220, 480, 246], thickness: 25}
  - {material: stone, line: [-10, 100, 80, 102], thickness: 41}
  - {material: stone, line: [80, 102, 158, 100], thickness: 37}
  - {material: stone, line: [150, 106, 124, 170], thickness: 41}
  - {material: stone, line: [124, 170, 132, 220], thickness: 41}
  - {material: stone, line: [132, 220, 160, 274], thickness: 45}
  - {material: stone, rect: [0, 96, 132, 174]}
  - {material: stone, line: [160, 280, 260, 278], thickness: 41}
  - {material: stone, line: [260, 278, 336, 248], thickness: 41}
  - {material: stone, line: [336, 250, 490, 276], thickness: 45}
  - {material: stone, rect: [300, 254, 180, 16]}
  - {material: stone, circle: [340, 232, 12]}
  - {material: stone, circle: [416, 245, 10]}

  # A hermit lives behind the fall.
  - {material: air, line: [66, 164, 140, 164], thickness: 29}
  - {material: air, circle: [78, 156, 22]}
  - {material: stone, rect: [50, 175, 104, 6]}
  - {material: beryl, line: [62, 174, 59, 163], thickness: 3}
  - {material: beryl, line: [67, 174, 68, 157], thickness: 5}
  - {material: beryl, line: [72, 174, 78, 165], thickness: 3}
  - {character: hero, at: [112, 175]}

  # A crag overlooks the rapids.
  - {material: grass, line: [426, 132, 490, 126], thickness: 21}
  - {material: stone, line: [426, 135, 490, 129], thickness: 21}
  - {material: stone, line: [436, 140, 496, 166], thickness: 25}
  - {material: stone, rect: [456, 136, 24, 20]}
  - at: [424, 103]
    legend: &tree {n: leaves, w: wood}
    map: &pine |
      ......n......
      ......n......
      .....nnn.....
      ....nnnnn....
      ...nnnnnnn...
      .....nnn.....
      ....nnnnn....
      ...nnnnnnn...
      ..nnnnnnnnn..
      .nn.nnnnn.nn.
      ...nnnnnnn...
      ..nnnnnnnnn..
      .nnnnnnnnnnn.
      nnn.nnnnn.nnn
      ......w......
      ......w......
      ......w......
      ......w......
      ......w......
  - {at: [443, 102], legend: *tree, map: *pine}
  - {at: [460, 100], legend: *tree, map: *pine}

  # A tap feeds the river, and "stir" with "every" is a pump that drives it.
  - {material: water, rect: [0, 58, 40, 24], every: 1}
  - {stir: [2, 0], rect: [8, 58, 136, 24], density: 0.2, every: 1}
  - {material: mist, line: [176, 192, 216, 192], thickness: 9, density: 0.012, every: 1, tick: 50}
  - {body: log, material: wood, line: [12, 55, 28, 55], thickness: 5, tick: 60, every: 200, until: 1200}
