about: A fire boils the alcohol out of wine, and ice condenses it into a flask.
size: [320, 180]
ticks: 1200
edges: open
collapse: false

materials:
  brickwork:
    inherits: brick
    texture:
      - &joint ["#433", "#433", "#433", "#433", "#433", "#433", "#433", "#433"]
      - ["#433", "#854", "#843", "#843", "#843", "#843", "#843", "#843"]
      - ["#433", "#843", "#743", "#743", "#733", "#743", "#743", "#733"]
      - *joint
      - ["#743", "#743", "#743", "#743", "#433", "#844", "#743", "#743"]
      - ["#733", "#633", "#733", "#632", "#433", "#743", "#733", "#733"]
  embers: {inherits: coal, burns: {lasts: 9000, flames: 2}}
  glimmer: {inherits: fire, lifetime: {ticks: 8, becomes: air}}
  wick: {inherits: wood, burns: {lasts: 9000, flames: 7, flame: glimmer, leaves: air}}
  lagged: {inherits: glass, conducts: 0} # so that nothing condenses on the way
  candle: {inherits: wax, melts: false}
  oak: {inherits: wood, burns: false, colors: ["#5c3a20", "#684426"]}
  bottle: {inherits: glass, colors: ["#30985098", "#38a45ca0"]}

draw:
  # The cellar.
  - {material: wall, rect: [0, 168, 320, 12]}
  - {material: wall, rect: [0, 0, 8, 168]}
  - {material: wall, rect: [312, 0, 8, 168]}

  # The hearth, with a flue on its left.
  - {material: brickwork, rect: [24, 116, 100, 52]}
  - {material: brickwork, rect: [24, 0, 20, 116]}
  - {material: air, rect: [30, 0, 8, 130]}
  - {material: air, line: [34, 126, 56, 134], thickness: 9}
  - {material: air, rect: [50, 122, 68, 40]}
  - {material: embers, line: [72, 162, 96, 162], thickness: 9, only_air: true, burning: true}

  # The pot, and its neck.
  - {material: lagged, line: [84, 84, 112, 48], thickness: 23}
  - {material: lagged, line: [112, 48, 128, 38], thickness: 23}
  - {material: copper, circle: [84, 110, 30]}

  # The condenser. Vapor gathers under its cold roof, and drops run down its floor.
  - {material: lagged, rect: [128, 26, 112, 22]}
  - {material: lagged, line: [130, 41, 228, 72], thickness: 17}
  - {material: lagged, line: [176, 42, 224, 54], thickness: 31}
  - {material: lagged, rect: [222, 26, 18, 54]}
  - {material: lagged, rect: [226, 80, 11, 22]}
  - {material: air, rect: [128, 29, 109, 16]}
  - {material: air, line: [130, 41, 228, 72], thickness: 11}
  - {material: air, line: [176, 42, 222, 56], thickness: 27}
  - {material: air, line: [150, 42, 180, 48], thickness: 9}
  - {material: air, rect: [220, 29, 17, 46]}
  - {material: air, rect: [229, 74, 5, 28]}
  - {material: air, line: [112, 48, 128, 38], thickness: 17}
  - {material: air, line: [84, 84, 112, 48], thickness: 17}
  - {material: wine, circle: [84, 110, 27], temperature: 75}

  # On the roof, ice floats in a trough.
  - {material: copper, rect: [132, 6, 112, 23]}
  - {material: air, rect: [135, 6, 106, 20]}
  - {material: ice, rect: [146, 10, 16, 12], body: cube, angle: 0.2}
  - {material: ice, rect: [180, 10, 14, 12], body: cube, angle: -0.3}
  - {material: ice, rect: [214, 10, 16, 12], body: cube}
  - {material: water, rect: [135, 11, 106, 15], only_air: true, temperature: 2}

  # The table, the flask and a candle.
  - {material: oak, rect: [186, 142, 112, 4]}
  - {material: oak, rect: [192, 146, 5, 22]}
  - {material: oak, rect: [287, 146, 5, 22]}
  - {material: glass, circle: [231, 127, 16]}
  - {material: glass, rect: [224, 105, 15, 10]}
  - {material: air, circle: [231, 127, 14]}
  - {material: air, rect: [226, 105, 11, 12]}
  - {material: gold, rect: [277, 140, 13, 2]}
  - {material: candle, rect: [281, 124, 5, 16]}
  - {material: wick, rect: [283, 122, 1, 2], burning: true}

  # A cask, and a shelf of bottles.
  - {material: oak, circle: [156, 151, 17]}
  - {material: wine, circle: [156, 151, 13]}
  - {material: oak, rect: [140, 164, 33, 4]}
  - {material: oak, rect: [262, 70, 50, 3]}
  - at: [266, 52]
    legend: {g: bottle, w: wine, c: oak}
    map: &bottle |
      ...ccc...
      ...gcg...
      ...g.g...
      ...g.g...
      ..gg.gg..
      .gg...gg.
      gg.....gg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      gwwwwwwwg
      ggggggggg
  - {at: [281, 52], legend: {g: glass, w: honey, c: oak}, map: *bottle}
  - {at: [296, 52], legend: {g: glass, w: alcohol, c: oak}, map: *bottle}
