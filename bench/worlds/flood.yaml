about: A dam is blown up above a village with crates and people.
size: [1024, 1024]
ticks: 900
draw:
  - {material: soil, rect: [0, 900, 1024, 124]}
  - {material: concrete, rect: [300, 480, 30, 420]}
  - {material: water, rect: [0, 500, 300, 400]}
  - {material: brick, rect: [450, 850, 60, 50]}
  - {material: air, rect: [454, 854, 52, 46]}
  - {material: wood, line: [444, 850, 480, 824], thickness: 5}
  - {material: wood, line: [480, 824, 516, 850], thickness: 5}
  - {material: wood, rect: [620, 850, 60, 50]}
  - {material: air, rect: [624, 854, 52, 46]}
  - {material: wood, line: [614, 850, 650, 824], thickness: 5}
  - {material: wood, line: [650, 824, 686, 850], thickness: 5}
  - {material: brick, rect: [800, 850, 60, 50]}
  - {material: air, rect: [804, 854, 52, 46]}
  - {material: wood, line: [794, 850, 830, 824], thickness: 5}
  - {material: wood, line: [830, 824, 866, 850], thickness: 5}
  - {material: leaves, circle: [560, 790, 30], density: 0.8}
  - {material: wood, rect: [557, 790, 6, 110]}
  - {material: leaves, circle: [740, 770, 30], density: 0.8}
  - {material: wood, rect: [737, 770, 6, 130]}
  - {material: wood, rect: [360, 884, 16, 16], body: crate}
  - {material: wood, rect: [415, 884, 16, 16], body: crate}
  - {material: wood, rect: [525, 884, 16, 16], body: crate}
  - {material: wood, rect: [580, 884, 16, 16], body: crate}
  - {material: wood, rect: [690, 884, 16, 16], body: crate}
  - {material: wood, rect: [745, 884, 16, 16], body: crate}
  - {material: wood, rect: [910, 884, 16, 16], body: crate}
  - {material: wood, rect: [965, 884, 16, 16], body: crate}
  - {character: villager, at: [400, 900], ragdoll: flesh, breath: 200}
  - {character: villager, at: [480, 900], ragdoll: flesh, breath: 200}
  - {character: villager, at: [650, 900], ragdoll: flesh, breath: 200}
  - {character: villager, at: [780, 900], ragdoll: flesh, breath: 200}
  - {character: villager, at: [900, 900], ragdoll: flesh, breath: 200}
  - {blast: [315, 860, 60], power: 6, tick: 20}
  - {blast: [315, 700, 60], power: 6, tick: 60}
