about: A catapult throws boulders at a castle.
size: [480, 200]
ticks: 900

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  block: {inherits: wood, weight: 600, bounce: 0, burns: false, colors: ["#8c8c94", "#9898a0"]}
  pale_block: {inherits: block, colors: ["#a8a49c", "#b4b0a8"]}
  shingles: {inherits: wood, colors: ["#8c3c30", "#a04c38"]}
  beam: {inherits: wood, burns: false, colors: ["#a07840", "#b08850"]}
  shot: {inherits: metal, weight: 12000, colors: ["#ff9040", "#ffb060"], glow: 0.7}

draw:
  - {material: moon, circle: [200, 30, 9]}
  - {material: air, circle: [205, 28, 8]}
  - {material: stone, rect: [0, 182, 480, 18]}
  - {material: grass, rect: [0, 180, 480, 2]}
  - at: [150, 167]
    legend: &pine {n: leaves, w: wood}
    map: &tree |
      .....n.....
      ....nnn....
      ...nnnnn...
      ....nnn....
      ...nnnnn...
      ..nnnnnnn..
      .nn.nnn.nn.
      ..nnnnnnn..
      .nnnnnnnnn.
      nnn.nnn.nnn
      .....w.....
      .....w.....
      .....w.....
  - {at: [166, 167], legend: *pine, map: *tree}
  - {at: [230, 167], legend: *pine, map: *tree}

  # The frame is in no category, so that the arm swings through it.
  - body: frame
    at: [46, 152]
    kinematic: true
    category: 0
    legend: {w: wood}
    map: |
      ................www................
      ...............wwwww...............
      ...............wwwww...............
      ..............wwwwwww..............
      .............wwww.wwww.............
      .............www...www.............
      ............wwww...wwww............
      ...........wwww.....wwww...........
      ...........wwww.....wwww...........
      ..........wwww.......wwww..........
      ..........www.........www..........
      .........wwww.........wwww.........
      .........www...........www.........
      ........wwww...........wwww........
      .......wwwwwwwwwwwwwwwwwwwww.......
      .......wwwwwwwwwwwwwwwwwwwww.......
      ......wwww...............wwww......
      ......www.................www......
      .....wwww.................wwww.....
      ....wwww...................wwww....
      ....www.....................www....
      ...wwww.....................wwww...
      ...www.......................www...
      ..wwww.......................wwww..
      .wwww.........................wwww.
      wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
      wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
      wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
  - body: arm
    at: [16, 141]
    legend: {b: beam, i: iron}
    map: |
      b...........................................................
      b...........................................................
      b...........b...............................................
      b...........b...............................................
      b...........b...............................................
      b...........b...............................................
      bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbiiiiiiii
      bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbiiiiiiii
      bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbiiiiiiii
      ....................................................iiiiiiii
      ....................................................iiiiiiii
      ....................................................iiiiiiii
  - {hinge: arm, at: [63.5, 149], limits: [0, 0.95], motor: -0.015}

  # Each round: load the cup, swing the arm up against its limit, and wind it back.
  - {body: shot, material: shot, circle: [21, 142, 4], tick: 20, every: 200, until: 700}
  - {tune_joint: 1, motor: 0.212, motor_force: 300000, limits: [0, 0.95], tick: 60}
  - {tune_joint: 1, motor: 0.232, motor_force: 300000, limits: [0, 0.95], tick: 260}
  - {tune_joint: 1, motor: 0.236, motor_force: 300000, limits: [0, 0.95], tick: 460}
  - {tune_joint: 1, motor: 0.246, motor_force: 300000, limits: [0, 0.95], tick: 660}
  - {tune_joint: 1, motor: -0.015, limits: [0, 0.95], tick: 100, every: 200, until: 800}

  - {body: castle, material: block, rect: [321, 170, 6, 10]}
  - {body: castle, material: block, rect: [337, 170, 6, 10]}
  - {body: castle, material: pale_block, rect: [320, 166, 24, 4]}
  - {body: castle, material: pale_block, rect: [321, 156, 6, 10]}
  - {body: castle, material: pale_block, rect: [337, 156, 6, 10]}
  - {body: castle, material: block, rect: [320, 152, 24, 4]}
  - {body: castle, material: block, rect: [321, 142, 6, 10]}
  - {body: castle, material: block, rect: [337, 142, 6, 10]}
  - {body: castle, material: pale_block, rect: [320, 138, 24, 4]}
  - {body: castle, material: pale_block, rect: [321, 128, 6, 10]}
  - {body: castle, material: pale_block, rect: [337, 128, 6, 10]}
  - {body: castle, material: block, rect: [320, 124, 24, 4]}
  - {body: castle, material: block, rect: [321, 114, 6, 10]}
  - {body: castle, material: block, rect: [337, 114, 6, 10]}
  - {body: castle, material: pale_block, rect: [320, 110, 24, 4]}
  - body: roof
    at: [319, 97]
    legend: &tiles {r: shingles}
    map: &roof |
      ............rr............
      ...........rrrr...........
      ..........rrrrrr..........
      .........rrrrrrrr.........
      ........rrrrrrrrrr........
      .......rrrrrrrrrrrr.......
      ......rrrrrrrrrrrrrr......
      .....rrrrrrrrrrrrrrrr.....
      ....rrrrrrrrrrrrrrrrrr....
      ...rrrrrrrrrrrrrrrrrrrr...
      ..rrrrrrrrrrrrrrrrrrrrrr..
      .rrrrrrrrrrrrrrrrrrrrrrrr.
      rrrrrrrrrrrrrrrrrrrrrrrrrr
  - {body: castle, material: block, rect: [373, 170, 6, 10]}
  - {body: castle, material: block, rect: [389, 170, 6, 10]}
  - {body: castle, material: pale_block, rect: [372, 166, 24, 4]}
  - {body: castle, material: pale_block, rect: [373, 156, 6, 10]}
  - {body: castle, material: pale_block, rect: [389, 156, 6, 10]}
  - {body: castle, material: block, rect: [372, 152, 24, 4]}
  - {body: castle, material: block, rect: [373, 142, 6, 10]}
  - {body: castle, material: block, rect: [389, 142, 6, 10]}
  - {body: castle, material: pale_block, rect: [372, 138, 24, 4]}
  - {body: castle, material: pale_block, rect: [373, 128, 6, 10]}
  - {body: castle, material: pale_block, rect: [389, 128, 6, 10]}
  - {body: castle, material: block, rect: [372, 124, 24, 4]}
  - {body: castle, material: block, rect: [373, 114, 6, 10]}
  - {body: castle, material: block, rect: [389, 114, 6, 10]}
  - {body: castle, material: pale_block, rect: [372, 110, 24, 4]}
  - {body: castle, material: pale_block, rect: [373, 100, 6, 10]}
  - {body: castle, material: pale_block, rect: [389, 100, 6, 10]}
  - {body: castle, material: block, rect: [372, 96, 24, 4]}
  - {body: castle, material: block, rect: [373, 86, 6, 10]}
  - {body: castle, material: block, rect: [389, 86, 6, 10]}
  - {body: castle, material: pale_block, rect: [372, 82, 24, 4]}
  - {body: roof, at: [371, 69], legend: *tiles, map: *roof}
  - {body: castle, material: block, rect: [425, 170, 6, 10]}
  - {body: castle, material: block, rect: [441, 170, 6, 10]}
  - {body: castle, material: pale_block, rect: [424, 166, 24, 4]}
  - {body: castle, material: pale_block, rect: [425, 156, 6, 10]}
  - {body: castle, material: pale_block, rect: [441, 156, 6, 10]}
  - {body: castle, material: block, rect: [424, 152, 24, 4]}
  - {body: castle, material: block, rect: [425, 142, 6, 10]}
  - {body: castle, material: block, rect: [441, 142, 6, 10]}
  - {body: castle, material: pale_block, rect: [424, 138, 24, 4]}
  - {body: castle, material: pale_block, rect: [425, 128, 6, 10]}
  - {body: castle, material: pale_block, rect: [441, 128, 6, 10]}
  - {body: castle, material: block, rect: [424, 124, 24, 4]}
  - {body: castle, material: block, rect: [425, 114, 6, 10]}
  - {body: castle, material: block, rect: [441, 114, 6, 10]}
  - {body: castle, material: pale_block, rect: [424, 110, 24, 4]}
  - {body: roof, at: [423, 97], legend: *tiles, map: *roof}
  - {body: castle, material: block, rect: [345, 172, 13, 8]}
  - {body: castle, material: pale_block, rect: [358, 172, 13, 8]}
  - {body: castle, material: pale_block, rect: [345, 164, 7, 8]}
  - {body: castle, material: block, rect: [352, 164, 12, 8]}
  - {body: castle, material: pale_block, rect: [364, 164, 7, 8]}
  - {body: castle, material: block, rect: [345, 156, 13, 8]}
  - {body: castle, material: pale_block, rect: [358, 156, 13, 8]}
  - {body: castle, material: pale_block, rect: [345, 148, 7, 8]}
  - {body: castle, material: block, rect: [352, 148, 12, 8]}
  - {body: castle, material: pale_block, rect: [364, 148, 7, 8]}
  - {body: castle, material: block, rect: [348, 143, 6, 5]}
  - {body: castle, material: pale_block, rect: [362, 143, 6, 5]}
  - {body: castle, material: block, rect: [397, 172, 13, 8]}
  - {body: castle, material: pale_block, rect: [410, 172, 13, 8]}
  - {body: castle, material: pale_block, rect: [397, 164, 7, 8]}
  - {body: castle, material: block, rect: [404, 164, 12, 8]}
  - {body: castle, material: pale_block, rect: [416, 164, 7, 8]}
  - {body: castle, material: block, rect: [397, 156, 13, 8]}
  - {body: castle, material: pale_block, rect: [410, 156, 13, 8]}
  - {body: castle, material: pale_block, rect: [397, 148, 7, 8]}
  - {body: castle, material: block, rect: [404, 148, 12, 8]}
  - {body: castle, material: pale_block, rect: [416, 148, 7, 8]}
  - {body: castle, material: block, rect: [400, 143, 6, 5]}
  - {body: castle, material: pale_block, rect: [414, 143, 6, 5]}
