# Everything at once. The smaller scenes each explain one part of the format.
about: Fire reaches an oil store on a bridge, while acid undermines a bank of sand.
size: [480, 270]
ticks: 1200
seed: 3
edges: open
ambient: 0.55
sky: 0.75

materials:
  trestle: {inherits: wood, burns: {catches: 6, lasts: 150, flames: 11}}
  pine: {inherits: trestle, weight: 400, health: 20, colors: ["#a87840", "#b8864a"]}
  chalk: {inherits: stone, health: 12, colors: ["#8c7c70", "#98887a"]}
  far_hill: {phase: solid, texture: [["#3c3058"]]}
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  amethyst: {inherits: glass, colors: ["#8040e0e0", "#a070f0e0"], glow: 0.75}

draw:
  # Dusk, which turns to night.
  - {ambient_color: "#a0a8ff", sky_color: "#ffc8a8", sky_top: "#101848", sky_bottom: "#ffa070", horizon: 175}
  - {sky: 0.4, sky_color: "#98a8ff", sky_top: "#0c1030", sky_bottom: "#503c78", tick: 300, fade: 700}
  - {backdrop: true, material: far_hill, line: [70, 215, 170, 160], thickness: 71, shade: 1}
  - {backdrop: true, material: far_hill, line: [170, 160, 270, 205], thickness: 71, shade: 1}
  - {backdrop: true, material: far_hill, line: [270, 200, 400, 140], thickness: 71, shade: 1}
  - {backdrop: true, material: far_hill, line: [0, 205, 130, 222], thickness: 101, shade: 0.6}
  - {backdrop: true, material: far_hill, line: [130, 228, 480, 190], thickness: 101, shade: 0.6}
  - {backdrop: true, material: far_hill, rect: [0, 220, 480, 50], shade: 0.6}
  - {backdrop: true, material: stone, circle: [36, 196, 34]}

  - {material: moon, circle: [92, 36, 13]}
  - {material: air, circle: [99, 32, 12]}

  # The lake comes first, so that the land can cover its edges.
  - {material: water, rect: [140, 218, 220, 52]}
  - {material: sand, line: [160, 254, 235, 264], thickness: 21}
  - {material: sand, line: [235, 264, 320, 254], thickness: 21}
  - {material: stone, line: [150, 274, 330, 276], thickness: 31}
  - {material: stone, line: [138, 198, 136, 226], thickness: 21}
  - {material: stone, line: [138, 228, 146, 272], thickness: 33}

  # The cliff on the left, with a cave in it. The gorge beside it is open below.
  - {material: grass, line: [0, 108, 44, 110], thickness: 31}
  - {material: stone, line: [0, 111, 44, 113], thickness: 31}
  - {material: stone, line: [44, 122, 82, 126], thickness: 19}
  - {material: stone, line: [54, 140, 48, 190], thickness: 51}
  - {material: stone, line: [52, 200, 58, 268], thickness: 61}
  - {material: stone, rect: [0, 115, 60, 155]}
  - {material: air, line: [22, 196, 52, 204], thickness: 27}
  - {material: air, circle: [34, 188, 15]}
  - {material: amethyst, line: [32, 213, 27, 199], thickness: 3}
  - {material: amethyst, line: [36, 214, 38, 194], thickness: 5}
  - {material: amethyst, line: [41, 215, 49, 203], thickness: 3}

  # The shore on the right, and the bank of sand behind its dam of chalk.
  - {material: grass, line: [366, 207, 450, 198], thickness: 51}
  - {material: stone, line: [365, 210, 450, 201], thickness: 51}
  - {material: stone, line: [362, 222, 326, 272], thickness: 51}
  - {material: stone, rect: [340, 225, 140, 45]}
  - {material: sand, line: [410, 104, 440, 80], thickness: 37}
  - {material: sand, line: [398, 132, 440, 84], thickness: 15}
  - {material: sand, rect: [390, 104, 20, 28]}
  - {material: chalk, line: [388, 144, 388, 98], thickness: 7}
  - {material: stone, line: [474, 64, 478, 230], thickness: 45}
  - {material: stone, line: [456, 76, 398, 144], thickness: 13}
  - {material: stone, line: [458, 96, 418, 132], thickness: 21}
  - {material: stone, line: [398, 146, 462, 138], thickness: 9}
  - {material: stone, line: [430, 130, 466, 128], thickness: 25}
  - {material: stone, line: [464, 108, 408, 140], thickness: 15}
  - {material: stone, circle: [468, 146, 18]}

  - at: [8, 56]
    legend: &tree {n: leaves, w: wood}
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
  - {at: [30, 57], legend: *tree, map: *pine}
  - {at: [346, 145], legend: *tree, map: *pine}

  # The bridge, and on it the tower with its vat of oil.
  - {material: trestle, rect: [132, 186, 218, 4]}
  - {material: trestle, line: [148, 210, 172, 190], thickness: 3}
  - {material: trestle, line: [338, 212, 312, 190], thickness: 3}
  - {material: trestle, line: [198, 186, 206, 124], thickness: 3}
  - {material: trestle, line: [250, 186, 242, 124], thickness: 3}
  - {material: trestle, line: [200, 184, 246, 155], thickness: 3}
  - {material: trestle, line: [248, 184, 202, 155], thickness: 3}
  - {material: trestle, line: [202, 155, 242, 126], thickness: 3}
  - {material: trestle, line: [246, 155, 206, 126], thickness: 3}
  - {material: trestle, line: [192, 86, 224, 68], thickness: 5}
  - {material: trestle, line: [256, 86, 224, 68], thickness: 5}
  - {material: trestle, rect: [198, 86, 53, 36]}
  - {material: oil, rect: [202, 89, 45, 33]}
  - {material: trestle, rect: [192, 122, 65, 3]}

  # Bodies: crates on the bridge and under the acid, one on a rope, and a boat with a load.
  - body: crate
    at: [146, 174]
    legend: &woods {"#": wood, o: pine}
    map: &crate |
      ############
      ###oooooooo#
      #o##ooooooo#
      #oo##oooooo#
      #ooo##ooooo#
      #oooo##oooo#
      #ooooo##ooo#
      #oooooo##oo#
      #ooooooo##o#
      #oooooooo###
      #ooooooooo##
      ############
  - {body: crate, at: [161, 174], legend: *woods, map: *crate}
  - {body: crate, at: [153, 162], legend: *woods, map: *crate}
  - {body: crate, at: [155, 150], legend: *woods, map: *crate}
  - {body: crate, at: [382, 166], legend: *woods, map: *crate}
  - {body: crate, at: [383, 154], legend: *woods, map: *crate}
  - {body: load, at: [166, 118], legend: *woods, map: *crate}
  - {rope: load, at: [172, 118], end: [192.5, 87]}
  - {body: boulder, material: stone, circle: [304, 178, 7]}
  - {body: boat, material: pine, line: [180, 216, 226, 216], thickness: 7}
  - {body: crate, at: [197, 201], legend: *woods, map: *crate}

  # The keeper sees the fire, leaps onto the crates, and watches from the end of the bridge.
  - {character: hero, at: [186, 186], jump_height: 42}
  - {character: hero, move: -1, jump: true, tick: 60}
  - {character: hero, move: 0, tick: 85}
  - {character: hero, move: -0.7, tick: 130}
  - {character: hero, move: 0.1, tick: 170}
  - {character: hero, move: 0, tick: 178}

  # From the start: a fire on the bridge, a waterfall, and acid from a flask.
  - {material: trestle, line: [256, 184, 272, 168], thickness: 3, burning: true}
  - {material: trestle, line: [282, 184, 266, 168], thickness: 3, burning: true}
  - {material: coal, circle: [269, 183, 5], burning: true, only_air: true}
  - {ignite: true, line: [269, 172, 269, 152], thickness: 5, density: 0.25}
  - {ignite: true, circle: [269, 173, 10], density: 0.3}
  - {material: water, line: [60, 110, 90, 115], thickness: 5, only_air: true}
  - {material: water, line: [95, 120, 99, 270], thickness: 9, density: 0.5, only_air: true}
  - {material: water, rect: [60, 108, 20, 4], density: 0.2, every: 1}
  - {material: water, line: [88, 113, 96, 124], thickness: 7, density: 0.3, every: 1}
  - {material: water, rect: [93, 126, 8, 6], density: 0.3, velocity: [0.1, 2], every: 1}
  - {material: glass, rect: [390, 38, 90, 3]}
  - {material: glass, circle: [388, 40, 17]}
  - {material: glass, rect: [383, 0, 11, 28]}
  - {material: glass, rect: [385, 54, 7, 12]}
  - {material: acid, circle: [388, 40, 15]}
  - {material: acid, rect: [385, 0, 7, 30]}
  - {material: acid, rect: [388, 52, 1, 30]}
  - {material: acid, rect: [385, 0, 7, 1], every: 5, until: 330}

  # At the end it rains on the fire, and steam rises.
  - {material: water, rect: [110, 0, 260, 1], density: 0.05, tick: 870, every: 1, until: 1140}
