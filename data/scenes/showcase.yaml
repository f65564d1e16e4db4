# Everything at once. The smaller scenes each explain one part of the format.
about: A fire spreads to an oil store on a lake, while acid undermines a bank of sand.
size: [480, 270]
ticks: 1200
seed: 3

materials:
  grass: {inherits: stone, health: 10, colors: ["#3d7a35", "#63a844"]}
  needles:
    inherits: wood
    colors: ["#1c5038", "#2f7348"]
    porous: true
    burns: {catches: 6, lasts: 50, flames: 9}
  moon: {phase: solid, colors: ["#d8dff0", "#e4eaf6"], glow: 0.3}
  crystal: {inherits: glass, colors: ["#b060f0e0", "#d69cffe0"], glow: 0.75}

draw:
  - {material: moon, circle: [150, 32, 13]}
  - {material: air, circle: [157, 28, 12]}

  # The lake comes first, so that the land can cover its edges.
  - {material: water, rect: [80, 208, 260, 62]}
  - {material: sand, line: [130, 256, 290, 262], thickness: 25}

  # The cliff on the left, with a cave in it.
  - {material: grass, line: [0, 108, 50, 114], thickness: 31}
  - {material: stone, line: [0, 111, 50, 117], thickness: 31}
  - {material: stone, line: [50, 119, 104, 122], thickness: 19}
  - {material: stone, line: [70, 140, 56, 190], thickness: 51}
  - {material: stone, line: [60, 200, 96, 258], thickness: 61}
  - {material: stone, rect: [0, 115, 64, 155]}
  - {material: stone, line: [90, 268, 320, 274], thickness: 31}
  - {material: stone, circle: [138, 254, 16]}
  - {material: air, line: [22, 196, 52, 204], thickness: 27}
  - {material: air, circle: [34, 188, 15]}
  - {material: crystal, line: [32, 213, 27, 199], thickness: 3}
  - {material: crystal, line: [36, 214, 38, 194], thickness: 5}
  - {material: crystal, line: [41, 215, 49, 203], thickness: 3}

  # The hill on the right, and the crag above it.
  - {material: grass, line: [350, 221, 440, 214], thickness: 51}
  - {material: stone, line: [349, 224, 440, 217], thickness: 51}
  - {material: stone, line: [345, 232, 310, 272], thickness: 51}
  - {material: stone, rect: [330, 225, 150, 45]}
  - {material: sand, line: [412, 112, 452, 100], thickness: 39}
  - {material: stone, line: [478, 80, 470, 230], thickness: 45}
  - {material: stone, line: [460, 142, 400, 133], thickness: 15}
  - {material: stone, line: [398, 132, 386, 96], thickness: 11}
  - {material: stone, circle: [456, 150, 16]}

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
  - {at: [30, 62], legend: *tree, map: *pine}
  - {at: [360, 159], legend: *tree, map: *pine}

  # The pier, and on it the tower with its vat of oil.
  - {material: wood, rect: [190, 194, 146, 4]}
  - {material: wood, rect: [196, 190, 3, 58]}
  - {material: wood, rect: [250, 190, 3, 60]}
  - {material: wood, rect: [290, 188, 3, 62]}
  - {material: wood, line: [198, 194, 206, 130], thickness: 3}
  - {material: wood, line: [250, 194, 242, 130], thickness: 3}
  - {material: wood, line: [200, 192, 246, 162], thickness: 3}
  - {material: wood, line: [248, 192, 202, 162], thickness: 3}
  - {material: wood, line: [202, 162, 242, 132], thickness: 3}
  - {material: wood, line: [246, 162, 206, 132], thickness: 3}
  - {material: wood, rect: [194, 128, 61, 4]}
  - {material: wood, rect: [200, 94, 49, 34]}
  - {material: oil, rect: [203, 97, 43, 31]}
  - {material: wood, line: [194, 96, 224, 78], thickness: 5}
  - {material: wood, line: [254, 96, 224, 78], thickness: 5}

  # From the start: a fire on the pier, a waterfall, and acid from a flask.
  - {material: wood, line: [262, 192, 276, 180], thickness: 3, burning: true}
  - {material: wood, line: [284, 192, 270, 180], thickness: 3, burning: true}
  - {material: coal, circle: [273, 190, 4], burning: true, only_air: true}
  - {ignite: true, line: [273, 186, 273, 168], thickness: 11, density: 0.6}
  - {material: water, rect: [114, 116, 5, 92], density: 0.5, only_air: true}
  - {material: water, rect: [96, 108, 8, 3], density: 0.12, every: 1}
  - {material: glass, circle: [388, 46, 17]}
  - {material: glass, rect: [383, 18, 11, 14]}
  - {material: glass, rect: [385, 60, 7, 12]}
  - {material: glass, rect: [390, 44, 90, 3]}
  - {material: acid, circle: [388, 46, 15]}
  - {material: air, rect: [385, 18, 7, 16]}
  - {material: acid, rect: [387, 58, 2, 14]}

  # At the end, rain.
  - {material: water, rect: [170, 0, 200, 1], density: 0.02, tick: 900, every: 1, until: 1150}
