about: Smoke from a mill's chimney bends in the wind, and curls over the roofs.
size: [400, 225]
ticks: 1200
edges: open

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  coal_smoke: {inherits: smoke, lifetime: {ticks: 600}, colors: ["#585460a0", "#9894a0a0"]}
  wood_smoke: {inherits: smoke, lifetime: {ticks: 300}, colors: ["#788498a0", "#a8b4c4a0"]}
  red_brick: {inherits: wall, colors: ["#74382c", "#844434"]}
  plaster: {inherits: wood, colors: ["#c8b898", "#d4c4a4"]}
  slates: {inherits: stone, colors: ["#3c5068", "#486078"]}
  lit_window: {inherits: glass, colors: ["#ffd070"], glow: 0.55}

draw:
  - {material: grass, line: [0, 222, 220, 222], thickness: 41}
  - {material: grass, line: [220, 222, 410, 206], thickness: 41}
  - {material: soil, line: [0, 225, 220, 225], thickness: 41}
  - {material: soil, line: [220, 225, 410, 209], thickness: 41}

  # The mill.
  - {material: slates, line: [84, 166, 140, 166], thickness: 13}
  - {material: red_brick, rect: [76, 166, 73, 37]}
  - {material: red_brick, rect: [58, 150, 18, 53]}
  - {material: red_brick, rect: [60, 116, 14, 34]}
  - {material: red_brick, rect: [58, 112, 18, 4]}
  - at: [84, 172]
    material: lit_window
    map: &windows |
      ####......####......####......####......####......####
      ####......####......####......####......####......####
      ####......####......####......####......####......####
      ####......####......####......####......####......####
      ####......####......####......####......####......####
      ####......####......####......####......####......####
  - {at: [84, 186], material: lit_window, map: *windows}

  # The village.
  - {material: red_brick, rect: [198, 180, 4, 9]}
  - at: [182, 182]
    legend: &house {r: slates, p: plaster, b: wood, o: lit_window}
    map: &cottage |
      ...........rr...........
      .........rrrrrr.........
      ........rrrrrrrr........
      .......rrrrrrrrrr.......
      .....rrrrrrrrrrrrrr.....
      ....rrrrrrrrrrrrrrrr....
      ...rrrrrrrrrrrrrrrrrr...
      .rrrrrrrrrrrrrrrrrrrrrr.
      rrrrrrrrrrrrrrrrrrrrrrrr
      ..bppppppppppppppppppb..
      ..bppppppppppppppppppb..
      ..bppppppppppppppppppb..
      ..bppbbbbpppppoooopppb..
      ..bppbbbbpppppoooopppb..
      ..bppbbbbpppppoooopppb..
      ..bppbbbbpppppoooopppb..
      ..bppbbbbppppppppppppb..
      ..bppbbbbppppppppppppb..
      ..bppbbbbppppppppppppb..
      ..bbbbbbbbbbbbbbbbbbbb..
  - {at: [226, 181], legend: *house, map: *cottage}
  - {material: red_brick, rect: [306, 175, 4, 9]}
  - {at: [290, 177], legend: *house, map: *cottage}
  - at: [262, 180]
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
  - {at: [336, 174], legend: *tree, map: *pine}
  - {at: [354, 172], legend: *tree, map: *pine}
  - {at: [16, 184], legend: *tree, map: *pine}

  # The mill's engine sends up a puff on each stroke.
  - {material: coal_smoke, rect: [62, 108, 10, 4], density: 0.6, every: 1}
  - {stir: [0, -3], rect: [58, 92, 18, 20], every: 45}
  - {material: wood_smoke, rect: [199, 178, 2, 2], density: 0.5, every: 1}
  - {material: wood_smoke, rect: [307, 173, 2, 2], density: 0.5, every: 1}

  # A breeze grows to a gale, drops, and turns.
  - {wind: 0.45}
  - {wind: 0.9, tick: 400}
  - {wind: 0.15, tick: 750}
  - {wind: -0.3, tick: 1000}
