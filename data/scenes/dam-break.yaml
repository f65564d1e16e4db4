about: A dam gives way, and the flood sweeps away a village.
size: [560, 315]
ticks: 600

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  old_concrete: {inherits: concrete, strength: 6, debris: {gravel: 0.05}}
  plaster: {inherits: wood, weight: 800, colors: ["#c8b898", "#d4c4a4"]}
  shingles: {inherits: wood, weight: 350, colors: ["#8c3c30", "#a04c38"]}
  slates: {inherits: shingles, colors: ["#3c5068", "#486078"]}
  lit_window: {inherits: plaster, colors: ["#ffd070"], glow: 0.5}

draw:
  - {material: moon, circle: [400, 40, 11]}
  - {material: air, circle: [406, 37, 10]}

  # The reservoir, the valley, and the hill at its far end.
  - {material: water, rect: [0, 66, 182, 234]}
  - {material: grass, rect: [196, 292, 310, 3]}
  - {material: grass, line: [494, 314, 530, 250], thickness: 45}
  - {material: stone, rect: [0, 295, 560, 20]}
  - {material: stone, line: [495, 317, 531, 253], thickness: 45}
  - {material: stone, line: [540, 250, 548, 160], thickness: 35}
  - {material: grass, line: [530, 138, 570, 136], thickness: 25}
  - {material: stone, line: [530, 141, 570, 139], thickness: 25}
  - {material: stone, rect: [540, 145, 20, 150]}
  - {material: stone, rect: [510, 260, 50, 40]}
  - {material: stone, line: [-10, 280, 70, 316], thickness: 45}
  - {material: old_concrete, rect: [180, 58, 8, 237]}
  - {material: old_concrete, line: [185, 110, 193, 292], thickness: 7}
  - {material: old_concrete, rect: [186, 190, 5, 105]}

  - at: [544, 106]
    legend: {n: leaves, w: wood}
    map: |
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
  - {character: hero, at: [534, 125]}

  # Houses are bodies, so the water can lift them.
  - body: house
    at: [268, 272]
    legend: &red {r: shingles, p: plaster, b: wood, o: lit_window}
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
  - {body: house, at: [326, 272], legend: &blue {r: slates, p: plaster, b: wood, o: lit_window}, map: *cottage}
  - {body: house, at: [384, 272], legend: *red, map: *cottage}
  - body: inn
    at: [436, 263]
    legend: *blue
    map: |
      ............rr............
      ..........rrrrrr..........
      .........rrrrrrrr.........
      ........rrrrrrrrrr........
      .......rrrrrrrrrrrr.......
      .....rrrrrrrrrrrrrrrr.....
      ....rrrrrrrrrrrrrrrrrr....
      ...rrrrrrrrrrrrrrrrrrrr...
      .rrrrrrrrrrrrrrrrrrrrrrrr.
      rrrrrrrrrrrrrrrrrrrrrrrrrr
      ..bppppppppppppppppppppb..
      ..bppppppppppppppppppppb..
      ..bppoooopppppppoooopppb..
      ..bppoooopppppppoooopppb..
      ..bppoooopppppppoooopppb..
      ..bppoooopppppppoooopppb..
      ..bppppppppppppppppppppb..
      ..bppppppppppppppppppppb..
      ..bbbbbbbbbbbbbbbbbbbbbb..
      ..bppppppppppppppppppppb..
      ..bppppppppppppppppppppb..
      ..bppbbbbpppppppoooopppb..
      ..bppbbbbpppppppoooopppb..
      ..bppbbbbpppppppoooopppb..
      ..bppbbbbpppppppoooopppb..
      ..bppbbbbppppppppppppppb..
      ..bppbbbbppppppppppppppb..
      ..bppbbbbppppppppppppppb..
      ..bbbbbbbbbbbbbbbbbbbbbb..
  - {body: barrel, material: wood, circle: [298, 288, 3]}
  - {body: crate, material: wood, rect: [370, 285, 7, 7]}

  # The dam bursts from its foot up.
  - {blast: [188, 272, 28], power: 2, tick: 90}
  - {blast: [187, 228, 28], power: 2, tick: 93}
  - {blast: [186, 182, 28], power: 2, tick: 96}
  - {blast: [184, 136, 28], power: 2, tick: 99}
  - {blast: [183, 88, 28], power: 2, tick: 102}
