about: A fuse burns down to charges that fell a tower block.
size: [400, 225]
ticks: 540
edges: open

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  facade: {inherits: wall, colors: ["#282c42", "#2c3048"]}
  lamplight: {phase: solid, colors: ["#e8b858", "#f0c468"], glow: 0.4}
  pane: {phase: solid, colors: ["#161a2c"]}

draw:
  - {material: moon, circle: [60, 30, 11]}
  - {material: air, circle: [66, 27, 10]}

  - {material: soil, rect: [0, 204, 400, 21]}
  - {material: stone, rect: [0, 200, 400, 6]}
  - {material: wall, rect: [0, 222, 400, 3]}

  # The neighbors, who are still at home.
  - {material: facade, rect: [0, 104, 40, 96]}
  - {material: facade, rect: [6, 96, 12, 8]}
  - {material: facade, rect: [362, 72, 38, 128]}
  - at: [4, 112]
    legend: &night {l: lamplight, p: pane}
    map: &windows |
      lllll....ppppp....lllll....ppppp
      lllll....ppppp....lllll....ppppp
      lllll....ppppp....lllll....ppppp
      lllll....ppppp....lllll....ppppp
      lllll....ppppp....lllll....ppppp
      lllll....ppppp....lllll....ppppp
  - {at: [4, 132], legend: &dark {l: pane, p: pane}, map: *windows}
  - {at: [4, 152], legend: &late {l: pane, p: lamplight}, map: *windows}
  - {at: [4, 172], legend: *night, map: *windows}
  - {at: [366, 80], legend: *late, map: *windows}
  - {at: [366, 100], legend: *dark, map: *windows}
  - {at: [366, 120], legend: *night, map: *windows}
  - {at: [366, 140], legend: *late, map: *windows}
  - {at: [366, 160], legend: *dark, map: *windows}

  # The tower: one storey, seven times over, on columns.
  - at: [186, 160]
    legend: &block {c: concrete, b: brick, g: glass}
    map: &storey |
      cccccccccccccccccccccccccccccccccccccccccccccccccccccccc
      cccccccccccccccccccccccccccccccccccccccccccccccccccccccc
      cccccccccccccccccccccccccccccccccccccccccccccccccccccccc
      .cccbbbbbbbbbbbbbbbbbbbbbbccccbbbbbbbbbbbbbbbbbbbbbbccc.
      .cccbbbbbbbbbbbbbbbbbbbbbbccccbbbbbbbbbbbbbbbbbbbbbbccc.
      .cccbbggggggggbbggggggggbbccccbbggggggggbbggggggggbbccc.
      .cccbbg......gbbg......gbbccccbbg......gbbg......gbbccc.
      .cccbbg......gbbg......gbbccccbbg......gbbg......gbbccc.
      .cccbbg......gbbg......gbbccccbbg......gbbg......gbbccc.
      .cccbbg......gbbg......gbbccccbbg......gbbg......gbbccc.
      .cccbbg......gbbg......gbbccccbbg......gbbg......gbbccc.
      .cccbbg......gbbg......gbbccccbbg......gbbg......gbbccc.
      .cccbbg......gbbg......gbbccccbbg......gbbg......gbbccc.
      .cccbbggggggggbbggggggggbbccccbbggggggggbbggggggggbbccc.
      .cccbbbbbbbbbbbbbbbbbbbbbbccccbbbbbbbbbbbbbbbbbbbbbbccc.
      .cccbbbbbbbbbbbbbbbbbbbbbbccccbbbbbbbbbbbbbbbbbbbbbbccc.
      .cccbbbbbbbbbbbbbbbbbbbbbbccccbbbbbbbbbbbbbbbbbbbbbbccc.
      .cccbbbbbbbbbbbbbbbbbbbbbbccccbbbbbbbbbbbbbbbbbbbbbbccc.
  - {at: [186, 142], legend: *block, map: *storey}
  - {at: [186, 124], legend: *block, map: *storey}
  - {at: [186, 106], legend: *block, map: *storey}
  - {at: [186, 88], legend: *block, map: *storey}
  - {at: [186, 70], legend: *block, map: *storey}
  - {at: [186, 52], legend: *block, map: *storey}
  - {material: concrete, rect: [186, 49, 56, 3]}
  - {material: concrete, rect: [186, 178, 56, 3]}
  - {material: concrete, rect: [187, 181, 4, 19]}
  - {material: concrete, rect: [212, 181, 4, 19]}
  - {material: concrete, rect: [237, 181, 4, 19]}

  # A water tank on the roof.
  - {material: wood, rect: [220, 43, 2, 6]}
  - {material: wood, rect: [234, 43, 2, 6]}
  - {material: wood, rect: [218, 28, 20, 15]}
  - {material: water, rect: [220, 30, 16, 11]}

  # The charges at its feet. Each sets off the next. Two blasts further up are on timers.
  - {material: tnt, rect: [191, 189, 5, 11]}
  - {material: tnt, rect: [207, 189, 5, 11]}
  - {material: tnt, rect: [216, 189, 5, 11]}
  - {material: tnt, rect: [232, 189, 5, 11]}
  - {material: fuse, rect: [134, 198, 57, 2]}
  - {ignite: true, circle: [134, 198, 1]}
  - {blast: [194, 170, 44], power: 4, tick: 270}
  - {blast: [232, 136, 44], power: 4, tick: 300}

  - {material: wood, rect: [268, 188, 12, 12], body: crate}
  - {material: wood, rect: [282, 188, 12, 12], body: crate}
  - {material: wood, rect: [275, 176, 12, 12], body: crate}
  - {material: metal, rect: [66, 183, 4, 17]}
  - {material: metal, rect: [40, 181, 30, 3]}
  - {character: blaster, at: [56, 200]}
