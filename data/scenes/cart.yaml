about: A light cart crosses a bridge, and a loaded one breaks it.
size: [400, 200]
ticks: 1000

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  tire: {inherits: rubber, bounce: 0.1, colors: ["#484850", "#50505a"]}
  spoke: {inherits: wood, colors: ["#e8d8b0"]}
  red_paint: {inherits: wood, colors: ["#c04030", "#c84a38"]}
  yellow_paint: {inherits: wood, weight: 800, colors: ["#e0a030", "#e8ac3c"]}
  lamplight: {inherits: wood, colors: ["#ffd070"], glow: 0.8}
  plank: {inherits: wood, weight: 700, colors: ["#a07840", "#b08850"]}

draw:
  - {material: moon, circle: [320, 28, 9]}
  - {material: air, circle: [325, 26, 8]}
  - {material: water, rect: [0, 156, 400, 44]}
  - {material: sand, rect: [0, 194, 400, 6]}
  - {material: stone, line: [96, 112, 76, 200], thickness: 51}
  - {material: stone, line: [303, 112, 323, 200], thickness: 51}
  - {material: stone, rect: [0, 82, 90, 118]}
  - {material: stone, rect: [310, 82, 90, 118]}
  - {material: stone, rect: [0, 82, 130, 12]}
  - {material: stone, rect: [270, 82, 130, 12]}
  - {material: grass, rect: [0, 80, 130, 2]}
  - {material: grass, rect: [270, 80, 130, 2]}

  - {body: p1, material: plank, rect: [130, 80, 14, 3]}
  - {body: p2, material: plank, rect: [144, 80, 14, 3]}
  - {body: p3, material: plank, rect: [158, 80, 14, 3]}
  - {body: p4, material: plank, rect: [172, 80, 14, 3]}
  - {body: p5, material: plank, rect: [186, 80, 14, 3]}
  - {body: p6, material: plank, rect: [200, 80, 14, 3]}
  - {body: p7, material: plank, rect: [214, 80, 14, 3]}
  - {body: p8, material: plank, rect: [228, 80, 14, 3]}
  - {body: p9, material: plank, rect: [242, 80, 14, 3]}
  - {body: p10, material: plank, rect: [256, 80, 14, 3]}
  - {hinge: p1, to: p2, at: [144, 81]}
  - {hinge: p2, to: p3, at: [158, 81]}
  - {hinge: p3, to: p4, at: [172, 81]}
  - {hinge: p4, to: p5, at: [186, 81]}
  - {hinge: p5, to: p6, at: [200, 81]}
  - {hinge: p6, to: p7, at: [214, 81]}
  - {hinge: p7, to: p8, at: [228, 81]}
  - {hinge: p8, to: p9, at: [242, 81]}
  - {hinge: p9, to: p10, at: [256, 81]}
  - {rope: p1, at: [131, 81], end: [129.5, 81], length: 2.6}
  - {rope: p10, at: [269, 81], end: [270.5, 81], length: 2.6}
  - {body: lantern, material: lamplight, rect: [184, 100, 4, 5]}
  - {rope: lantern, at: [186, 100], to: p4, end: [183, 83]}

  - body: buggy
    at: [78, 63]
    legend: {r: red_paint, l: lamplight, w: spoke}
    map: |
      ........rrrrrrrrrr..........
      ........r........r..........
      .......rr.........r.........
      .......r..........r.........
      rrrrrrrrrrrrrrrrrrrrrrrrrrr.
      rrrrrrrrrrrrrrrrrrrrrrrrrrll
      wwwwwwwwwwwwwwwwwwwwwwwwwwll
      rrrrrrrrrrrrrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrrrrrrrrrrrrr
  - body: a
    at: [77, 69]
    legend: &wheel {t: tire, h: spoke, s: wood}
    map: &round |
      ...ttttt...
      ..ttttttt..
      .ttsshsstt.
      ttssshssstt
      ttssshssstt
      tthhhhhhhtt
      ttssshssstt
      ttssshssstt
      .ttsshsstt.
      ..ttttttt..
      ...ttttt...
  - {body: b, at: [96, 69], legend: *wheel, map: *round}
  - {hinge: a, to: buggy, at: [82.5, 74.5], motor: 0.17}
  - {hinge: b, to: buggy, at: [101.5, 74.5], motor: 0.17}

  - body: truck
    at: [6, 57]
    legend: {r: yellow_paint, l: lamplight, w: spoke}
    map: |
      ...............................rrrrrrrr.....
      ...............................rr.....r.....
      ...............................rr.....r.....
      ...............................rr......r....
      ...............................rr......r....
      rr.............................rrrrrrrrrrrr.
      rr.............................rrrrrrrrrrrll
      rr.............................rrrrrrrrrrrll
      rr.............................rrrrrrrrrrrrr
      rr.............................rrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr
      wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
      rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr
      rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr
  - {body: c, at: [7, 69], legend: *wheel, map: *round}
  - {body: d, at: [37, 69], legend: *wheel, map: *round}
  - {hinge: c, to: truck, at: [12.5, 74.5], motor: 0}
  - {hinge: d, to: truck, at: [42.5, 74.5], motor: 0}
  - {body: cargo, material: stone, rect: [9, 58, 9, 9]}
  - {body: cargo, material: brick, rect: [18, 58, 9, 9]}
  - {body: cargo, material: stone, rect: [27, 58, 9, 9]}
  - {body: cargo, material: wood, rect: [13, 50, 8, 8]}
  - {body: cargo, material: wood, rect: [23, 50, 8, 8]}

  # Joints are numbered as they are made. The truck sets off, the buggy parks, and a hinge of
  # the bridge becomes too weak for the truck.
  - {tune_joint: 6, strength: 900, tick: 300}
  - {tune_joint: 15, motor: 0.13, motor_force: 500, tick: 200}
  - {tune_joint: 16, motor: 0.13, motor_force: 500, tick: 200}
  - {tune_joint: 13, motor: 0, motor_force: 15, tick: 270}
  - {tune_joint: 14, motor: 0, motor_force: 15, tick: 270}
  - at: [386, 67]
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
