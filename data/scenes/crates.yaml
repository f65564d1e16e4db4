about: Acid drips through a stack of crates.
size: [240, 135]
ticks: 1200

materials:
  pine: {inherits: wood, health: 14, colors: ["#a87840", "#b8864a"]}
  batten: {inherits: pine, colors: ["#5e3c1e", "#6c4624"]}

draw:
  - {material: wall, rect: [0, 127, 240, 8]}

  # "body" makes a shape into a rigid body. This one is of two materials.
  - body: crate
    at: [86, 109]
    legend: &woods {"#": batten, o: pine}
    map: &crate |
      ##################
      ##################
      ####oooooooooooo##
      #####ooooooooooo##
      ##o###oooooooooo##
      ##oo###ooooooooo##
      ##ooo###oooooooo##
      ##oooo###ooooooo##
      ##ooooo###oooooo##
      ##oooooo###ooooo##
      ##ooooooo###oooo##
      ##oooooooo###ooo##
      ##ooooooooo###oo##
      ##oooooooooo###o##
      ##ooooooooooo#####
      ##oooooooooooo####
      ##################
      ##################
  - {body: crate, at: [111, 109], legend: *woods, map: *crate}
  - {body: crate, at: [136, 109], legend: *woods, map: *crate}
  - {body: crate, at: [99, 91], legend: *woods, map: *crate}
  - {body: crate, at: [123, 91], legend: *woods, map: *crate}
  - {body: crate, at: [112, 73], legend: *woods, map: *crate}
  - {body: crate, at: [110, 55], legend: *woods, map: *crate}
  - {body: crate, at: [113, 37], legend: *woods, map: *crate}
  - {body: crate, at: [30, 109], legend: *woods, map: *crate}
  - {body: crate, at: [190, 60], legend: *woods, map: *crate, spin: 0.06, velocity: [-0.5, 0]}
  - {body: bottle, material: glass, rect: [124, 25, 6, 12]}

  # A pipe, and the acid that drips from it.
  - {material: wall, rect: [0, 4, 122, 4]}
  - {material: wall, rect: [114, 8, 8, 4]}
  - {material: acid, rect: [117, 12, 2, 1], density: 0.35, every: 1, until: 900}
