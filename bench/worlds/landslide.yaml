about: A cliff of sand, gravel and boulders slides onto a rope bridge and into a fjord.
size: [1024, 1024]
ticks: 900
draw:
  - {material: stone, rect: [0, 980, 1024, 44]}
  - {material: stone, rect: [0, 600, 380, 380]}
  - {material: stone, rect: [800, 600, 224, 380]}
  - {material: water, rect: [380, 720, 420, 260]}
  - {material: sand, rect: [0, 300, 360, 300]}
  - {material: gravel, rect: [0, 220, 300, 80]}
  - {material: snow, rect: [0, 180, 260, 40]}
  - {material: wood, rect: [360, 290, 8, 310]}
  - {material: stone, circle: [40, 150, 18], body: boulder}
  - {material: stone, circle: [90, 110, 18], body: boulder}
  - {material: stone, circle: [140, 150, 18], body: boulder}
  - {material: stone, circle: [190, 110, 18], body: boulder}
  - {material: stone, circle: [240, 150, 18], body: boulder}
  - {material: stone, circle: [290, 110, 18], body: boulder}
  - {material: wood, rect: [384, 600, 48, 6], body: plank0}
  - {material: wood, rect: [436, 600, 48, 6], body: plank1}
  - {material: wood, rect: [488, 600, 48, 6], body: plank2}
  - {material: wood, rect: [540, 600, 48, 6], body: plank3}
  - {material: wood, rect: [592, 600, 48, 6], body: plank4}
  - {material: wood, rect: [644, 600, 48, 6], body: plank5}
  - {material: wood, rect: [696, 600, 48, 6], body: plank6}
  - {material: wood, rect: [748, 600, 48, 6], body: plank7}
  - {hinge: plank0, at: [382, 603]}
  - {hinge: plank1, to: plank0, at: [434, 603], strength: 9000}
  - {hinge: plank2, to: plank1, at: [486, 603], strength: 9000}
  - {hinge: plank3, to: plank2, at: [538, 603], strength: 9000}
  - {hinge: plank4, to: plank3, at: [590, 603], strength: 9000}
  - {hinge: plank5, to: plank4, at: [642, 603], strength: 9000}
  - {hinge: plank6, to: plank5, at: [694, 603], strength: 9000}
  - {hinge: plank7, to: plank6, at: [746, 603], strength: 9000}
  - {hinge: plank7, at: [798, 603]}
  - {blast: [364, 580, 50], power: 4, tick: 20}
  - {blast: [364, 420, 50], power: 4, tick: 25}
