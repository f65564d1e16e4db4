about: A dam gives way, and the flood sweeps away a village.
size: [480, 270]
ticks: 900

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  old_concrete: {inherits: concrete, strength: 20, debris: {gravel: 0.1}}
  plaster: {inherits: wood, weight: 300, colors: ["#c8b898", "#d4c4a4"]}
  shingles: {inherits: wood, weight: 100, colors: ["#8c3c30", "#a04c38"]}
  slates: {inherits: shingles, colors: ["#3c5068", "#486078"]}
  lit_window: {inherits: plaster, colors: ["#ffd070"], glow: 0.5}

draw:
  - {material: moon, circle: [330, 36, 11]}
  - {material: air, circle: [336, 33, 10]}

  # The reservoir, the valley, and the hill at its far end.
  - {material: water, rect: [0, 84, 150, 170]}
  - {material: grass, rect: [166, 240, 260, 3]}
  - {material: grass, line: [412, 262, 462, 196], thickness: 45}
  - {material: grass, line: [462, 196, 490, 192], thickness: 45}
  - {material: stone, rect: [0, 243, 480, 27]}
  - {material: stone, line: [413, 265, 463, 199], thickness: 45}
  - {material: stone, line: [463, 199, 490, 195], thickness: 45}
  - {material: stone, rect: [440, 210, 40, 40]}
  - {material: stone, line: [-10, 226, 70, 262], thickness: 45}
  - {material: old_concrete, rect: [148, 76, 10, 167]}
  - {material: old_concrete, line: [154, 110, 164, 240], thickness: 11}
  - {material: old_concrete, rect: [156, 170, 6, 73]}

  - at: [464, 153]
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
  - {character: hero, at: [456, 174]}

  # Houses are bodies, so the water can lift them.
  - body: house
    at: [212, 220]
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
  - body: house
    at: [266, 211]
    legend: &blue {r: slates, p: plaster, b: wood, o: lit_window}
    map: &inn |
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
  - {body: house, at: [322, 220], legend: *red, map: *cottage}
  - {body: house, at: [372, 220], legend: *blue, map: *cottage}
  - {body: barrel, material: wood, circle: [246, 236, 3]}
  - {body: crate, material: wood, rect: [304, 233, 7, 7]}

  # The dam bursts from its foot up.
  - {blast: [156, 224, 26], power: 3, tick: 90}
  - {blast: [156, 186, 26], power: 3, tick: 92}
  - {blast: [154, 146, 26], power: 2, tick: 94}
  - {blast: [152, 106, 26], power: 2, tick: 96}
