# Everything at once. The smaller scenes each explain one part of the format.
about: Fire reaches an oil store on a bridge, while acid undermines a bank of sand.
size: [480, 270]
ticks: 1200
seed: 3
edges: open

materials:
  timber: {inherits: wood, burns: {catches: 6, lasts: 150, flames: 14}}
  oil: {burns: {catches: 8, lasts: 110, flames: 16}}
  grass: {inherits: stone, health: 10, colors: ["#3d7a35", "#569a3e"]}
  chalk: {inherits: stone, health: 25, colors: ["#8c7c70", "#98887a"]}
  needles:
    inherits: wood
    colors: ["#1c5038", "#2f7348"]
    porous: true
    burns: {catches: 5, lasts: 70, flames: 14}
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  crystal: {inherits: glass, colors: ["#8040e0e0", "#a070f0e0"], glow: 0.75}

draw:
  - {material: moon, circle: [140, 34, 13]}
  - {material: air, circle: [147, 30, 12]}

  # The lake comes first, so that the land can cover its edges.
  - {material: water, rect: [80, 220, 280, 50]}
  - {material: sand, line: [130, 258, 215, 264], thickness: 21}
  - {material: sand, line: [215, 264, 310, 254], thickness: 21}

  # The cliff on the left, with a cave in it.
  - {material: grass, line: [0, 108, 56, 110], thickness: 31}
  - {material: stone, line: [0, 111, 56, 113], thickness: 31}
  - {material: stone, line: [50, 122, 94, 124], thickness: 19}
  - {material: stone, line: [66, 140, 56, 190], thickness: 51}
  - {material: stone, line: [60, 200, 92, 258], thickness: 61}
  - {material: stone, rect: [0, 115, 72, 155]}
  - {material: stone, line: [90, 274, 330, 276], thickness: 31}
  - {material: air, line: [22, 196, 52, 204], thickness: 27}
  - {material: air, circle: [34, 188, 15]}
  - {material: crystal, line: [32, 213, 27, 199], thickness: 3}
  - {material: crystal, line: [36, 214, 38, 194], thickness: 5}
  - {material: crystal, line: [41, 215, 49, 203], thickness: 3}

  # The shore on the right, and the bank of sand behind its dam of chalk.
  - {material: grass, line: [366, 207, 450, 198], thickness: 51}
  - {material: stone, line: [365, 210, 450, 201], thickness: 51}
  - {material: stone, line: [362, 222, 326, 272], thickness: 51}
  - {material: stone, rect: [340, 225, 140, 45]}
  - {material: sand, line: [414, 103, 460, 84], thickness: 33}
  - {material: sand, line: [404, 118, 460, 104], thickness: 21}
  - {material: chalk, line: [392, 128, 390, 94], thickness: 17}
  - {material: stone, line: [482, 66, 478, 230], thickness: 45}
  - {material: stone, line: [470, 114, 404, 134], thickness: 17}
  - {material: stone, circle: [462, 132, 20]}

  - at: [8, 56]
    legend: &tree {n: needles, w: wood}
    map: &pine |
      ..........n..........
      ..........n..........
      .........nnn.........
      .........nnn.........
      ........nnnnn........
      .......nnnnnnn.......
      ......nnnnnnnnn......
      ........nnnnn........
      .......nnnnnnn.......
      .......nnnnnnnn......
      ......nnnnnnnnn......
      .....nnnnnnnnnnn.....
      ....nnnnnnnnnnnnn....
      ...nn.nnnnnnnnn.nn...
      .......nnnnnnn.......
      ......nnnnnnnnn......
      .....nnnnnnnnnnn.....
      ....nnnnnnnnnnnnn....
      ...nnnnnnnnnnnnnnn...
      ..nnnnnnnnnnnnnnnnn..
      .nn..nnnnnnnnnnn..nn.
      ......nnnnnnnnn......
      .....nnnnnnnnnnn.....
      ....nnnnnnnnnnnnn....
      ...nnnnnnnnnnnnnnn...
      ..nnnnnnnnnnnnnnnnn..
      .nnnnnnnnnnnnnnnnnnn.
      nnn.nnnnnnnnnnnnn.nnn
      .....nn..www..nn.....
      .........www.........
      .........www.........
      .........www.........
      .........www.........
      .........www.........
      .........www.........
      .........www.........
      ........wwwww........
      ........wwwww........
      ........wwwww........
      ........wwwww........
  - {at: [32, 57], legend: *tree, map: *pine}
  - {at: [346, 145], legend: *tree, map: *pine}
  - {at: [424, 137], legend: *tree, map: *pine}

  # The bridge, and on it the tower with its vat of oil.
  - {material: timber, rect: [160, 186, 190, 4]}
  - {material: timber, line: [338, 212, 312, 190], thickness: 3}
  - {material: timber, line: [198, 186, 206, 124], thickness: 3}
  - {material: timber, line: [250, 186, 242, 124], thickness: 3}
  - {material: timber, line: [200, 184, 246, 155], thickness: 3}
  - {material: timber, line: [248, 184, 202, 155], thickness: 3}
  - {material: timber, line: [202, 155, 242, 126], thickness: 3}
  - {material: timber, line: [246, 155, 206, 126], thickness: 3}
  - {material: timber, line: [192, 86, 224, 68], thickness: 5}
  - {material: timber, line: [256, 86, 224, 68], thickness: 5}
  - {material: glass, rect: [198, 86, 53, 36]}
  - {material: oil, rect: [200, 88, 49, 34]}
  - {material: timber, rect: [192, 122, 65, 3]}

  # From the start: a fire on the bridge, a waterfall, and acid from a flask.
  - {material: timber, line: [256, 184, 272, 168], thickness: 3, burning: true}
  - {material: timber, line: [282, 184, 266, 168], thickness: 3, burning: true}
  - {material: coal, circle: [269, 183, 5], burning: true, only_air: true}
  - {ignite: true, line: [269, 176, 269, 156], thickness: 15, density: 0.25}
  - {material: water, line: [106, 114, 110, 218], thickness: 5, density: 0.5, only_air: true}
  - {material: water, rect: [100, 111, 5, 4], density: 0.3, every: 1}
  - {material: glass, rect: [390, 38, 80, 3]}
  - {material: glass, circle: [388, 40, 17]}
  - {material: glass, rect: [383, 0, 11, 28]}
  - {material: glass, rect: [385, 54, 7, 12]}
  - {material: acid, circle: [388, 40, 15]}
  - {material: acid, rect: [385, 0, 7, 30]}
  - {material: acid, rect: [388, 52, 1, 30]}
  - {material: acid, rect: [385, 0, 7, 1], every: 5, until: 500}

  # At the end, rain.
  - {material: water, rect: [0, 0, 380, 1], density: 0.02, tick: 960, every: 1}
