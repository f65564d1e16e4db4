about: Shelves of flasks break, and acids, salts, metals and potions meet in a basin.
size: [1024, 1024]
ticks: 900
draw:
  - {material: bedrock, rect: [0, 1000, 1024, 24]}
  - {material: water, rect: [0, 900, 1024, 100]}
  - {material: limestone, rect: [300, 860, 60, 140]}
  - {material: ice, rect: [600, 880, 120, 60]}
  - {material: wood, rect: [0, 400, 1024, 6]}
  - {material: wood, rect: [0, 600, 1024, 6]}
  - {material: glass, rect: [40, 300, 100, 100]}
  - {material: acid, rect: [44, 300, 92, 96]}
  - {material: glass, rect: [205, 300, 100, 100]}
  - {material: soda, rect: [209, 300, 92, 96]}
  - {material: glass, rect: [370, 300, 100, 100]}
  - {material: lava, rect: [374, 300, 92, 96]}
  - {material: glass, rect: [535, 300, 100, 100]}
  - {material: nitrogen, rect: [539, 300, 92, 96]}
  - {material: glass, rect: [700, 300, 100, 100]}
  - {material: sodium, rect: [704, 300, 92, 96]}
  - {material: glass, rect: [865, 300, 100, 100]}
  - {material: mercury, rect: [869, 300, 92, 96]}
  - {material: glass, rect: [40, 500, 100, 100]}
  - {material: quicklime, rect: [44, 500, 92, 96]}
  - {material: glass, rect: [205, 500, 100, 100]}
  - {material: poison, rect: [209, 500, 92, 96]}
  - {material: glass, rect: [370, 500, 100, 100]}
  - {material: honey, rect: [374, 500, 92, 96]}
  - {material: glass, rect: [535, 500, 100, 100]}
  - {material: midas, rect: [539, 500, 92, 96]}
  - {material: glass, rect: [700, 500, 100, 100]}
  - {material: salt, rect: [704, 500, 92, 96]}
  - {material: glass, rect: [865, 500, 100, 100]}
  - {material: alcohol, rect: [869, 500, 92, 96]}
  - {blast: [90, 400, 45], power: 3, tick: 30}
  - {blast: [255, 600, 45], power: 3, tick: 90}
  - {blast: [420, 400, 45], power: 3, tick: 150}
  - {blast: [585, 600, 45], power: 3, tick: 210}
  - {blast: [750, 400, 45], power: 3, tick: 270}
  - {blast: [915, 600, 45], power: 3, tick: 330}
