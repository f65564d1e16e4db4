about: Torches, a lantern and a miner's lamp light two galleries, until a fuse burns down.
size: [480, 270]
ticks: 900
seed: 5
ambient: 0.24
sky: 0.55

materials:
  rock: {inherits: stone, colors: ["#77706e", "#857d7a"]}
  far_rock: {inherits: stone, colors: ["#74706e"]}
  brand:
    inherits: torch
    colors: ["#ffb040"]
    glow: 1
    reactions: [{with: [air, smoke], takes: 3, other_becomes: small_flame}]
  small_flame: {inherits: fire, lifetime: {ticks: 14, becomes: air}}
  flame_glass: {inherits: glass, colors: ["#ffe8a8"], glow: 0.3}

draw:
  # Rock in layers, with ores, and a wall behind it all.
  - {ambient_color: "#8c9cff", sky_color: "#a8c0ff", sky_top: "#0c1434", sky_bottom: "#3c5088", horizon: 130}
  - {backdrop: true, material: far_rock, rect: [0, 30, 480, 240], shade: 0.5}
  - {material: rock, rect: [0, 34, 480, 236]}
  - {material: grass, line: [0, 30, 110, 36], thickness: 25}
  - {material: grass, line: [110, 36, 300, 36], thickness: 25}
  - {material: grass, line: [300, 36, 480, 26], thickness: 25}
  - {material: soil, line: [0, 33, 110, 39], thickness: 25}
  - {material: soil, line: [110, 39, 300, 39], thickness: 25}
  - {material: soil, line: [300, 39, 480, 29], thickness: 25}
  - {material: slate, line: [0, 150, 180, 142], thickness: 21}
  - {material: slate, line: [180, 142, 330, 156], thickness: 17}
  - {material: slate, line: [330, 156, 480, 148], thickness: 23}
  - {material: gold_ore, line: [20, 136, 60, 128], thickness: 7, density: 0.7}
  - {material: gold_ore, line: [420, 50, 462, 64], thickness: 7, density: 0.7}
  - {material: gold_ore, line: [300, 252, 350, 246], thickness: 7, density: 0.7}
  - {material: coal_seam, line: [100, 256, 200, 250], thickness: 9}
  - {material: copper_ore, line: [60, 52, 130, 46], thickness: 7, density: 0.6}

  # Two galleries, the shaft between them, and the caverns that they break into.
  - {material: air, line: [24, 96, 110, 94], thickness: 43}
  - {material: air, line: [110, 94, 200, 96], thickness: 47}
  - {material: air, line: [200, 96, 290, 92], thickness: 43}
  - {material: air, line: [290, 92, 350, 96], thickness: 49}
  - {material: air, rect: [14, 100, 330, 18]}
  - {material: air, circle: [384, 88, 38]}
  - {material: air, circle: [420, 104, 26]}
  - {material: air, circle: [150, 80, 20]}
  - {material: air, circle: [60, 84, 19]}
  - {material: air, rect: [226, 0, 28, 230]}
  - {backdrop: true, material: far_rock, rect: [226, 25, 28, 5], shade: 0.5}
  - {material: air, line: [130, 208, 240, 204], thickness: 45}
  - {material: air, line: [240, 204, 330, 208], thickness: 53}
  - {material: air, line: [330, 208, 440, 206], thickness: 45}
  - {material: air, rect: [120, 210, 335, 20]}
  - {material: air, circle: [396, 196, 28]}
  - {material: air, circle: [70, 204, 38]}
  - {material: air, circle: [36, 220, 22]}
  - {material: air, line: [40, 238, 100, 236], thickness: 25}
  - {material: rock, rect: [350, 118, 100, 16]}
  - {material: rock, rect: [112, 230, 20, 24]}
  - {material: air, circle: [7, 79, 7]}
  - {material: rock, circle: [18, 203, 7]}
  - {material: rock, circle: [33, 191, 4]}
  - {material: rock, circle: [68, 65, 5]}
  - {material: rock, circle: [69, 166, 4]}
  - {material: air, circle: [83, 73, 5]}
  - {material: rock, circle: [101, 72, 4]}
  - {material: rock, circle: [111, 192, 8]}
  - {material: rock, circle: [157, 59, 7]}
  - {material: rock, circle: [160, 184, 4]}
  - {material: rock, circle: [177, 182, 8]}
  - {material: rock, circle: [197, 181, 8]}
  - {material: rock, circle: [265, 71, 5]}
  - {material: rock, circle: [282, 178, 6]}
  - {material: rock, circle: [293, 66, 6]}
  - {material: rock, circle: [322, 68, 8]}
  - {material: rock, circle: [331, 181, 4]}
  - {material: rock, circle: [354, 185, 5]}
  - {material: air, circle: [357, 58, 8]}
  - {material: rock, circle: [384, 168, 6]}
  - {material: rock, circle: [393, 50, 4]}
  - {material: rock, circle: [404, 167, 7]}
  - {material: rock, circle: [422, 179, 7]}
  - {material: rock, circle: [423, 77, 6]}
  - {material: air, circle: [434, 182, 7]}
  - {material: rock, circle: [455, 187, 5]}
  - at: [366, 49]
    legend: &stalactite_key {"#": rock}
    map: &stalactite |
      #############
      #############
      .###########.
      .###########.
      .###########.
      ..#########..
      ...########..
      ...#######...
      ...######....
      ....######...
      ....#####....
      ....#####....
      ....#####....
      ....####.....
      .....###.....
      .....###.....
      .....###.....
      .....###.....
      ......#......
      ......#......
      ......#......
      ......#......
      ......#......
      ......#......
  - {at: [394, 52], legend: *stalactite_key, map: *stalactite}
  - {at: [48, 166], legend: *stalactite_key, map: *stalactite}
  - {at: [72, 167], legend: *stalactite_key, map: *stalactite}
  - {at: [390, 167], legend: *stalactite_key, map: *stalactite}
  - {material: water, line: [20, 242, 108, 242], thickness: 25, only_air: true}

  # Crystals, and fungus by the pool.
  - {material: crystal, line: [424, 120, 420, 96], thickness: 7}
  - {material: crystal, line: [430, 120, 440, 102], thickness: 5}
  - {material: crystal, line: [416, 120, 406, 106], thickness: 3}
  - {material: crystal, line: [372, 120, 369, 110], thickness: 3}
  - at: [114, 221]
    legend: &cap_key {c: glowcap, s: fungus}
    map: &cap |
      ..ccccc..
      .ccccccc.
      ccccccccc
      ....s....
      ....s....
      ....s....
      ...ss....
      ...ss....
      ...ss....
  - {at: [126, 222], legend: *cap_key, map: *cap}
  - {at: [16, 208], legend: *cap_key, map: *cap}

  # Props stand behind the way, so they are part of the backdrop.
  - {backdrop: true, material: wood, rect: [40, 72, 5, 46], shade: 0.75}
  - {backdrop: true, material: wood, line: [29, 77, 41, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, line: [55, 77, 43, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, rect: [22, 72, 41, 5], shade: 0.75}
  - {backdrop: true, material: wood, rect: [120, 72, 5, 46], shade: 0.75}
  - {backdrop: true, material: wood, line: [109, 77, 121, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, line: [135, 77, 123, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, rect: [102, 72, 41, 5], shade: 0.75}
  - {backdrop: true, material: wood, rect: [200, 72, 5, 46], shade: 0.75}
  - {backdrop: true, material: wood, line: [189, 77, 201, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, line: [215, 77, 203, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, rect: [182, 72, 41, 5], shade: 0.75}
  - {backdrop: true, material: wood, rect: [320, 72, 5, 46], shade: 0.75}
  - {backdrop: true, material: wood, line: [309, 77, 321, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, line: [335, 77, 323, 89], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, rect: [302, 72, 41, 5], shade: 0.75}
  - {backdrop: true, material: wood, rect: [160, 183, 5, 47], shade: 0.75}
  - {backdrop: true, material: wood, line: [149, 188, 161, 200], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, line: [175, 188, 163, 200], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, rect: [142, 183, 41, 5], shade: 0.75}
  - {backdrop: true, material: wood, rect: [290, 183, 5, 47], shade: 0.75}
  - {backdrop: true, material: wood, line: [279, 188, 291, 200], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, line: [305, 188, 293, 200], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, rect: [272, 183, 41, 5], shade: 0.75}
  - {backdrop: true, material: wood, rect: [360, 183, 5, 47], shade: 0.75}
  - {backdrop: true, material: wood, line: [349, 188, 361, 200], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, line: [375, 188, 363, 200], thickness: 3, shade: 0.6}
  - {backdrop: true, material: wood, rect: [342, 183, 41, 5], shade: 0.75}
  - {backdrop: true, at: [234, 16], cover: [11, 214], shade: 0.9, legend: {w: wood}, map: "ww.......ww\nwwwwwwwwwww\nww.......ww\nww.......ww\nww.......ww"}
  - {material: timber, rect: [14, 118, 212, 3]}
  - {material: timber, rect: [254, 118, 100, 3]}
  - {material: rock, rect: [132, 230, 330, 6]}
  - {material: iron, rect: [140, 229, 315, 1]}

  # Torches.
  - {material: brand, rect: [66, 99, 3, 2]}
  - {backdrop: true, material: wood, line: [67, 101, 67, 108], shade: 0.6}
  - {light: torch, at: [67.5, 95], color: "#ffb060", reach: 85, brightness: 0.45, flicker: 0.4}
  - {material: brand, rect: [180, 99, 3, 2]}
  - {backdrop: true, material: wood, line: [181, 101, 181, 108], shade: 0.6}
  - {light: torch, at: [181.5, 95], color: "#ffb060", reach: 85, brightness: 0.45, flicker: 0.4}
  - {material: brand, rect: [296, 99, 3, 2]}
  - {backdrop: true, material: wood, line: [297, 101, 297, 108], shade: 0.6}
  - {light: torch, at: [297.5, 95], color: "#ffb060", reach: 85, brightness: 0.45, flicker: 0.4}
  - {material: brand, rect: [190, 210, 3, 2]}
  - {backdrop: true, material: wood, line: [191, 212, 191, 219], shade: 0.6}
  - {light: torch, at: [191.5, 206], color: "#ffb060", reach: 85, brightness: 0.45, flicker: 0.4}

  # A lantern swings on its rope.
  - body: lantern
    at: [264, 188]
    legend: &lantern_key {i: iron, g: flame_glass}
    map: &lantern |
      ..iii..
      .iiiii.
      .ggggg.
      .ggggg.
      .ggggg.
      .ggggg.
      .iiiii.
  - {rope: lantern, at: [267.5, 188], end: [286, 182]}
  - {light: lantern, on: lantern, at: [267.5, 192], color: "#ffd8a0", reach: 110, flicker: 0.15}

  # Stores, and a miner with a lamp on his helmet.
  - body: crate
    at: [150, 106]
    legend: &crate_key {"#": timber, o: wood}
    map: &crate |
      ############
      ##oooooooo##
      #o#oooooo#o#
      #oo#oooo#oo#
      #ooo#oo#ooo#
      #oooo##oooo#
      #oooo##oooo#
      #ooo#oo#ooo#
      #oo#oooo#oo#
      #o#oooooo#o#
      ##oooooooo##
      ############
  - {body: crate, at: [163, 106], legend: *crate_key, map: *crate}
  - {body: crate, at: [157, 94], legend: *crate_key, map: *crate}
  - {body: crate, at: [330, 217], legend: *crate_key, map: *crate}
  - {body: crate, at: [404, 217], legend: *crate_key, map: *crate}
  - {body: crate, at: [417, 217], legend: *crate_key, map: *crate}
  - {body: crate, at: [411, 205], legend: *crate_key, map: *crate}
  - {character: miner, at: [70, 118]}
  - {light: helmet, held_by: miner, at: [72, 107], color: "#fff4d8", reach: 190, cone: 0.6, angle: 0.08, brightness: 1.3}
  - {light: aura, held_by: miner, at: [70, 110], color: "#ffe0b0", reach: 40, brightness: 0.5}
  - {character: miner, move: 0.5, tick: 60}
  - {character: miner, move: 0, tick: 150}

  # A fuse leads to a charge at the end of the lower gallery.
  - {material: tnt, rect: [440, 217, 10, 12]}
  - {material: fuse, line: [350, 228, 440, 228]}
  - {ignite: true, circle: [350, 228, 2], tick: 200}
