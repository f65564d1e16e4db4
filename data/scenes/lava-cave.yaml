about: A lake of magma lights a cave, and water that drips into it rises as steam.
size: [480, 270]
ticks: 900
seed: 2
ambient: 0.26

materials:
  rock: {inherits: basalt, colors: ["#7c7480", "#8a808c"]}

draw:
  # The cave.
  - {ambient_color: "#7088ff"}
  - {backdrop: true, material: rock, rect: [0, 0, 480, 270], shade: 0.38}
  - {backdrop: true, material: rock, line: [120, 0, 128, 130], thickness: 17, shade: 0.52}
  - {backdrop: true, material: rock, line: [128, 130, 116, 270], thickness: 27, shade: 0.52}
  - {backdrop: true, material: rock, line: [318, 0, 310, 120], thickness: 13, shade: 0.52}
  - {backdrop: true, material: rock, line: [310, 120, 322, 270], thickness: 23, shade: 0.52}
  - {material: rock, rect: [0, 0, 480, 270]}
  - {material: air, line: [90, 120, 170, 104], thickness: 111}
  - {material: air, line: [170, 104, 260, 110], thickness: 131}
  - {material: air, line: [260, 110, 350, 100], thickness: 151}
  - {material: air, line: [350, 100, 410, 120], thickness: 121}
  - {material: air, line: [130, 196, 250, 204], thickness: 81}
  - {material: air, line: [250, 204, 370, 196], thickness: 91}
  - {material: air, circle: [46, 84, 26]}
  - {material: air, circle: [444, 92, 24]}
  - {material: air, circle: [420, 170, 32]}
  - {material: rock, line: [0, 140, 62, 146], thickness: 45}
  - {material: rock, line: [62, 146, 98, 140], thickness: 29}
  - {material: rock, line: [98, 140, 116, 136], thickness: 13}
  - {material: rock, line: [20, 190, 74, 214], thickness: 71}
  - {material: rock, line: [480, 138, 410, 134], thickness: 35}
  - {material: rock, line: [410, 134, 372, 130], thickness: 21}
  - {material: rock, line: [372, 130, 356, 130], thickness: 9}
  - {material: rock, line: [236, 260, 240, 214], thickness: 51}
  - {material: rock, line: [240, 214, 244, 184], thickness: 29}
  - {material: rock, line: [244, 184, 243, 168], thickness: 15}
  - {material: rock, line: [228, 166, 262, 164], thickness: 9}
  - {material: rock, circle: [18, 83, 10]}
  - {material: rock, circle: [24, 66, 8]}
  - {material: air, circle: [23, 103, 9]}
  - {material: air, circle: [34, 112, 5]}
  - {material: rock, circle: [52, 58, 4]}
  - {material: rock, circle: [72, 164, 7]}
  - {material: air, circle: [86, 62, 8]}
  - {material: rock, circle: [91, 179, 10]}
  - {material: rock, circle: [95, 155, 4]}
  - {material: rock, circle: [101, 198, 10]}
  - {material: rock, circle: [111, 57, 6]}
  - {material: rock, circle: [117, 139, 10]}
  - {material: rock, circle: [135, 44, 10]}
  - {material: air, circle: [159, 36, 9]}
  - {material: rock, circle: [198, 39, 6]}
  - {material: rock, circle: [215, 41, 4]}
  - {material: air, circle: [221, 204, 7]}
  - {material: air, circle: [287, 30, 8]}
  - {material: air, circle: [303, 28, 6]}
  - {material: air, circle: [326, 26, 4]}
  - {material: rock, circle: [347, 24, 5]}
  - {material: rock, circle: [366, 24, 7]}
  - {material: rock, circle: [369, 140, 4]}
  - {material: air, circle: [382, 30, 5]}
  - {material: air, circle: [396, 141, 6]}
  - {material: air, circle: [412, 52, 8]}
  - {material: air, circle: [421, 205, 10]}
  - {material: rock, circle: [433, 63, 5]}
  - {material: rock, circle: [438, 150, 10]}
  - {material: rock, circle: [454, 180, 7]}
  - {material: rock, circle: [459, 153, 8]}
  - {material: rock, circle: [460, 71, 6]}
  - {material: air, circle: [471, 85, 10]}
  - {material: rock, circle: [473, 112, 8]}
  - at: [140, 26]
    legend: &long_key {"#": rock}
    map: &long |
      ###################
      ###################
      .#################.
      .#################.
      .#################.
      ..################.
      ..###############..
      ...#############...
      ...#############...
      ...#############...
      ...#############...
      ....###########....
      ....###########....
      ....###########....
      .....##########....
      .....#########.....
      .....########......
      ......########.....
      ......#######......
      ......#######......
      ......#######......
      ......######.......
      .......#####.......
      .......#####.......
      .......#####.......
      .......####........
      ........###........
      ........###........
      ........###........
      ........###........
      ........###........
      ........###........
      .........##........
      .........##........
      .........#.........
      .........#.........
      .........#.........
      .........#.........
      .........#.........
      .........#.........
      .........#.........
      .........#.........
      .........#.........
      .........#.........
  - {at: [214, 38], legend: *long_key, map: *long}
  - {at: [284, 21], legend: *long_key, map: *long}
  - {at: [376, 28], legend: *long_key, map: *long}
  - at: [100, 60]
    legend: &short_key {"#": rock}
    map: &short |
      ###########
      ###########
      .##########
      .#########.
      ..########.
      ..#######..
      ...######..
      ...#####...
      ...#####...
      ...####....
      ....###....
      ....###....
      ....###....
      .....##....
      .....#.....
      .....#.....
      .....#.....
      .....#.....
      .....#.....
      .....#.....
  - {at: [166, 29], legend: *short_key, map: *short}
  - {at: [192, 38], legend: *short_key, map: *short}
  - {at: [250, 33], legend: *short_key, map: *short}
  - {at: [312, 26], legend: *short_key, map: *short}
  - {at: [332, 23], legend: *short_key, map: *short}
  - {at: [402, 42], legend: *short_key, map: *short}
  - {at: [38, 57], legend: *short_key, map: *short}
  - {at: [90, 153], legend: *short_key, map: *short}
  - {at: [396, 133], legend: *short_key, map: *short}

  # A lake of magma, a fall that feeds it, and a drain that keeps its level.
  - {material: magma, rect: [80, 212, 380, 45], only_air: true}
  - {material: air, line: [352, 20, 352, 50], thickness: 9}
  - {material: magma, rect: [349, 20, 7, 2], density: 0.6, every: 1}
  - {material: air, rect: [376, 206, 24, 5], every: 4}

  # Cold light on the ledges.
  - {material: crystal, line: [446, 124, 448, 98], thickness: 7}
  - {material: crystal, line: [454, 124, 462, 106], thickness: 5}
  - {material: crystal, line: [438, 124, 428, 108], thickness: 5}
  - {material: crystal, line: [414, 126, 411, 116], thickness: 3}
  - at: [36, 114]
    legend: &cap2_key {c: glowcap, s: fungus}
    map: &cap2 |
      ..ccccc..
      .ccccccc.
      ccccccccc
      ....s....
      ....s....
      ....s....
      ...ss....
      ...ss....
      ...ss....
  - {at: [48, 115], legend: *cap2_key, map: *cap2}
  - {at: [62, 116], legend: *cap2_key, map: *cap2}
  - {material: moss, line: [62, 129, 100, 131], thickness: 3, only_air: true}

  # A bridge to the pillar, and an explorer with a lamp.
  - {material: timber, line: [116, 134, 228, 161], thickness: 3}
  - {character: explorer, at: [84, 127]}
  - {light: lamp, held_by: explorer, at: [86, 117], color: "#d8e8ff", reach: 200, cone: 0.5, angle: -0.15, brightness: 1.2}

  # Now and then a rock falls in, and at last water breaks through the roof.
  - {body: boulder, material: basalt, circle: [300, 84, 6], spin: 0.05, tick: 90}
  - {body: log, material: wood, line: [160, 170, 184, 176], thickness: 5, tick: 30}
  - {material: water, rect: [270, 40, 4, 1], density: 0.6, tick: 420, every: 1, until: 640}
