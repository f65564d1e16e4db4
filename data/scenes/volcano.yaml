about: A volcano erupts, and its lava runs through the pines to the sea.
size: [480, 270]
ticks: 1200
seed: 2
edges: open
collapse: false

materials:
  thin_lava: {inherits: lava, flow: 0.6}
  cone_rock: {inherits: stone, melts: false, conducts: 0.03, colors: ["#3e3a4a", "#4a4454"]}
  tuff: {inherits: cone_rock, colors: ["#54444a", "#604e52"]}
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  plume: {inherits: smoke, lifetime: {ticks: 500}, colors: ["#443c46a8", "#847880a8"]}

draw:
  - {material: moon, circle: [428, 40, 13]}
  - {material: air, circle: [435, 36, 12]}

  - {material: water, rect: [280, 204, 200, 66]}
  - {material: sand, line: [330, 246, 400, 266], thickness: 25}
  - {material: sand, line: [400, 266, 470, 254], thickness: 25}
  - {material: cone_rock, rect: [0, 266, 480, 4]}
  - {material: grass, line: [474, 204, 490, 200], thickness: 25}
  - {material: cone_rock, line: [474, 207, 462, 270], thickness: 25}
  - {material: cone_rock, rect: [470, 200, 10, 70]}

  # The cone is built of layers, from the outside in.
  - {material: grass, line: [52, 174, -10, 196], thickness: 41}
  - {material: cone_rock, line: [112, 116, 54, 176], thickness: 41}
  - {material: cone_rock, line: [54, 176, -10, 199], thickness: 41}
  - {material: cone_rock, line: [148, 124, 206, 180], thickness: 41}
  - {material: cone_rock, line: [206, 180, 296, 218], thickness: 41}
  - {material: cone_rock, line: [296, 218, 346, 268], thickness: 41}
  - {material: tuff, line: [126, 132, 60, 198], thickness: 31}
  - {material: tuff, line: [60, 198, -10, 222], thickness: 31}
  - {material: tuff, line: [134, 136, 200, 200], thickness: 31}
  - {material: tuff, line: [200, 200, 286, 236], thickness: 31}
  - {material: tuff, line: [286, 236, 316, 270], thickness: 31}
  - {material: cone_rock, line: [130, 176, 70, 234], thickness: 61}
  - {material: cone_rock, line: [70, 234, -10, 258], thickness: 61}
  - {material: cone_rock, line: [130, 176, 190, 236], thickness: 61}
  - {material: cone_rock, line: [190, 236, 274, 272], thickness: 61}
  - {material: cone_rock, rect: [0, 215, 200, 55]}

  # The crater's right lip is the lower one. The chamber and its pipe are kept molten.
  - {material: air, circle: [132, 94, 19]}
  - {material: thin_lava, line: [120, 108, 144, 108], thickness: 9}
  - {material: thin_lava, line: [132, 110, 127, 160], thickness: 9}
  - {material: thin_lava, line: [127, 160, 134, 226], thickness: 11}
  - {material: thin_lava, line: [128, 186, 102, 168], thickness: 5}
  - {material: thin_lava, line: [133, 208, 166, 194], thickness: 5}
  - {material: thin_lava, line: [104, 240, 164, 242], thickness: 29}
  - {material: thin_lava, circle: [134, 238, 21]}
  - {temperature: 1500, line: [104, 240, 164, 242], thickness: 25, every: 60}
  - {heat: 0.4, line: [130, 110, 130, 226], thickness: 7, every: 1}

  - at: [2, 152]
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
      .n..nnnnn..n.
      ...nnnnnnn...
      ..nnnnnnnnn..
      .nnnnnnnnnnn.
      nn..nnnnn..nn
      ......w......
      ......w......
      ......w......
      ......w......
      ......w......
  - {at: [20, 146], legend: *tree, map: *pine}
  - {at: [228, 151], legend: *tree, map: *pine}
  - {at: [250, 160], legend: *tree, map: *pine}
  - {at: [274, 170], legend: *tree, map: *pine}
  - {at: [466, 173], legend: *tree, map: *pine}

  # The eruption: a fountain, a plume, a steady overflow, and now and then a blast.
  - {material: thin_lava, rect: [128, 92, 9, 8], density: 0.03, velocity: [0.3, -5], every: 1}
  - {material: thin_lava, rect: [128, 92, 9, 8], density: 0.03, velocity: [-0.35, -4.2], every: 2}
  - {material: thin_lava, rect: [128, 92, 9, 8], density: 0.03, velocity: [0.8, -4.4], every: 1}
  - {material: thin_lava, rect: [140, 98, 14, 4], density: 0.14, every: 1}
  - {material: plume, circle: [132, 74, 12], density: 0.1, every: 1}
  - {material: fire, circle: [132, 92, 7], density: 0.15, every: 1}
  - {blast: [132, 106, 16], power: 0.3, tick: 120, every: 260}
  - {wind: -0.25}
